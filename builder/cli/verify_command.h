#pragma once

#include <filesystem>
#include <span>

#include "builder/cli/exit_code.h"

namespace zmeta::cli {

// Prints the findings, or one line if there are none. Throws what tools::Verify throws.
ExitCode RunVerify(std::span<const std::filesystem::path> paths);

}  // namespace zmeta::cli
