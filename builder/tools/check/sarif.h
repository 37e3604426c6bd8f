// Findings in SARIF 2.1.0, which CI services show beside the code.
#pragma once

#include <filesystem>
#include <span>

#include "builder/tools/check/analysis.h"

namespace zmeta::check {

// Throws std::system_error if the file cannot be written.
void WriteSarif(std::span<const Finding> findings, const std::filesystem::path& path);

}  // namespace zmeta::check
