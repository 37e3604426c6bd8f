#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "builder/planner/assemblies/error.h"
#include "schema/plan.h"

namespace zmeta::writer {

// The catalog depends only on which plans were added, not on their order.
class CatalogWriter {
 public:
  // Copies what it needs. Throws PlanError, having added nothing, if the plan is invalid.
  void Add(const Plan& plan);

  // Names each plan that was made against another version of a plan in the set.
  void WarnOfStalePlans(const planner::Warn& warn) const;

  std::vector<uint8_t> Write() const;

 private:
  struct Entry {
    fb::Assembly identity;
    std::map<std::string, uint64_t> dependencies;  // Each one's plan id.
    std::vector<uint32_t> type_hashes;
    std::vector<uint32_t> namespace_hashes;
    std::vector<uint32_t> marked_extensions;
  };

  std::map<std::string, Entry> entries_;
};

}  // namespace zmeta::writer
