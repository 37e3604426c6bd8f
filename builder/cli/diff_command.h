#pragma once

#include <filesystem>

#include "builder/cli/exit_code.h"

namespace zmeta::cli {

struct DiffOptions {
  std::filesystem::path old_plans;
  std::filesystem::path new_plans;
  bool json = false;
};

// Fails if a script could break. Throws what tools::diff::Diff throws.
ExitCode RunDiff(const DiffOptions& options);

}  // namespace zmeta::cli
