// `zmeta inspect`: what a plan holds.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace zmeta::tools {

struct InspectOptions {
  std::filesystem::path plan;
  // A full name. Without one, the plan as a whole is described.
  std::optional<std::string> type;
  bool json = false;
};

// The whole report, so that a failure prints no part of one. Throws std::runtime_error.
std::string Inspect(const InspectOptions& options);

}  // namespace zmeta::tools
