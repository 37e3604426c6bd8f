// A plan's id: a hash of everything that its bytes depend on, and of nothing else. Equal ids mean
// equal plans, which is what lets a build leave a plan alone without making it first.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "builder/planner/assemblies/assembly_set.h"
#include "builder/planner/settings.h"

namespace zmeta::planner {

using PlanIds = std::unordered_map<const Assembly*, uint64_t>;

// Ignores the order of patterns and rules, and which file a rule came from.
PlanIds ComputePlanIds(const AssemblySet& assemblies, const Settings& settings);

// An id starts with part of the builder's version, so that a plan of another zmeta can be told even
// when the assemblies that it was made from are not at hand.
bool IsOfThisBuilder(uint64_t plan_id);

// A hash of the sources that decide a plan's bytes, so that no change to them can leave an old plan
// in place. The build generates the definition: see this folder's BUILD file.
uint64_t BuilderVersion();

}  // namespace zmeta::planner
