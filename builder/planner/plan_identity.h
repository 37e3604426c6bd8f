// A plan's id: a hash of everything that its bytes depend on, and of nothing else. Equal ids mean
// equal plans, which is what lets a build leave a plan alone without making it first.
#pragma once

#include <cstdint>
#include <span>

#include "builder/planner/assembly.h"
#include "builder/planner/player_image.h"
#include "builder/planner/rule_file.h"
#include "builder/planner/selection.h"

namespace zmeta::planner {

// Ignores the order of patterns and rules, and which file a rule came from.
uint64_t HashSettings(const Patterns& patterns, std::span<const FileRule> rules);

// `player` is null without --stripped.
uint64_t ComputePlanId(const Assembly& assembly, uint64_t settings_hash, const PlayerImage* player);

}  // namespace zmeta::planner
