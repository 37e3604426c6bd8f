// The reports of `zmeta inspect`, for programs. Constants are given as literals in strings, since
// JSON's numbers cannot hold NaN, a decimal or every 64-bit integer.
#pragma once

#include <string>

#include "builder/tools/flat_type.h"

namespace zmeta::tools {

std::string PlanAsJson(const Plan& plan);
std::string TypeAsJson(const FlatType& type);

}  // namespace zmeta::tools
