// The full check of one plan.
#pragma once

#include "builder/tools/plan_folder.h"
#include "builder/tools/verify/verify.h"

namespace zmeta::tools {

// Reads every record that can be reached, and follows its references into the folder's other
// plans. Gives at most one finding for each dependency and each type. Throws PlanError for a fault
// that makes the rest meaningless, such as a wrong checksum.
Findings VerifyPlan(PlanFolder& folder, const Plan& plan);

}  // namespace zmeta::tools
