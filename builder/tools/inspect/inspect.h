// `zmeta inspect`: what a plan holds.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "builder/tools/flat_type.h"

namespace zmeta::tools {

struct InspectOptions {
  std::filesystem::path plan;
  // A full name. Without one, the plan as a whole is described.
  std::optional<std::string> type;
  bool json = false;
};

// The whole report, so that a failure prints no part of one. Throws std::runtime_error.
std::string Inspect(const InspectOptions& options);

// The reports of `zmeta inspect`, for people.
std::string PlanAsText(const Plan& plan);
std::string TypeAsText(const FlatType& type);

// The reports of `zmeta inspect`, for programs. Constants are given as literals in strings, since
// JSON's numbers cannot hold NaN, a decimal or every 64-bit integer.
std::string PlanAsJson(const Plan& plan);
std::string TypeAsJson(const FlatType& type);

}  // namespace zmeta::tools
