// The file that tells Unity's linker what to keep.
#pragma once

#include <filesystem>

#include "builder/tools/check/flow/usage.h"

namespace zmeta::check {

// Sorted, so that the same usage gives the same bytes. Throws std::runtime_error.
void WriteLinkXml(const Usage& usage, const std::filesystem::path& path);

}  // namespace zmeta::check
