// `zmeta verify`: checks at once all that the runtime checks on first use, and more.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

#include "builder/tools/plan_folder.h"

namespace zmeta::tools {

// Each starts with the name of a file. A set, because many plans may stumble over one fault.
using Findings = std::set<std::string>;

struct Verdict {
  Findings findings;
  size_t plans = 0;
};

// Each path is a plan, whose dependencies must lie beside it, or a folder of plans with their
// catalog. Throws std::runtime_error only if a path cannot be reached.
Verdict Verify(std::span<const std::filesystem::path> paths);

// The full check of one plan.
// Reads every record that can be reached, and follows its references into the folder's other
// plans. Gives at most one finding for each dependency and each type. Throws PlanError for a fault
// that makes the rest meaningless, such as a wrong checksum.
Findings VerifyPlan(PlanFolder& folder, const Plan& plan);

}  // namespace zmeta::tools
