// The assemblies as the Player has them, after Unity's linker has stripped them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "builder/planner/assemblies/assembly.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/member.h"

namespace zmeta::planner {

class PlayerImage {
 public:
  // An assembly that is not in `folder` was stripped whole.
  PlayerImage(const std::filesystem::path& folder, const std::vector<const Assembly*>& originals);

  // Null if the Player lacks it.
  const Assembly* CounterpartOf(const Assembly& original) const;

  // Each member's position among the fields or methods of its type in the Player, or kAbsent.
  // Nothing if the Player lacks the type.
  std::optional<std::vector<uint32_t>> OrdinalsOf(const Definition& type,
                                                  const std::vector<Member>& members,
                                                  Resolver& resolver) const;

 private:
  std::unordered_map<const Assembly*, std::unique_ptr<Assembly>> counterparts_;
};

}  // namespace zmeta::planner
