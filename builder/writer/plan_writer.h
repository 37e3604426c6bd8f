#pragma once

#include <cstdint>
#include <vector>

#include "builder/planner/plan_identity.h"
#include "builder/planner/planner.h"

namespace zmeta::writer {

// The bytes of a .zmeta file. They depend on nothing but the arguments: no address, time or path.
std::vector<uint8_t> WritePlan(const planner::AssemblyPlan& plan, const planner::PlanIds& plan_ids);

}  // namespace zmeta::writer
