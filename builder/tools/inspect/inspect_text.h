// The reports of `zmeta inspect`, for people.
#pragma once

#include <string>

#include "builder/tools/flat_type.h"

namespace zmeta::tools {

std::string PlanAsText(const Plan& plan);
std::string TypeAsText(const FlatType& type);

}  // namespace zmeta::tools
