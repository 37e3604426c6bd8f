// The XML files that give aliases and marshal rules to assemblies which cannot be edited.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "builder/planner/member.h"

namespace zmeta::planner {

struct FileRule {
  enum class Target { kType, kField, kProperty, kMethod };

  // What the rule is about, such as "Game.Shop.Buy(System.Int32), parameter 0, in Game".
  std::string Subject() const;

  std::string file;
  std::string assembly;
  std::string type;
  Target target = Target::kType;
  std::string member;
  // Without one, the rule covers every overload.
  std::optional<std::string> signature;
  // Of a method's marshal rule: 0 is the result and 1 the first parameter.
  uint32_t sequence = 0;

  // Exactly one of these is set.
  std::string alias;
  OptionalRule marshal;
};

// Throws BuildError for anything that it does not understand, so that no typo passes in silence.
std::vector<FileRule> ReadRuleFile(const std::filesystem::path& path);

}  // namespace zmeta::planner
