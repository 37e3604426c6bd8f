// `zmeta link-xml`: the usage files that it reads, and the file that tells Unity's linker what to
// keep.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// Adds what the file lists. Returns a warning for each line that names something which the plans
// lack, since a recording may be older than they are. Throws std::runtime_error for a faulty file.
std::vector<std::string> ReadUsageFile(const std::filesystem::path& path, Context& context);

// `if_present` is kept only of the types that the Player has anyway. The file is sorted, so that
// the same usage gives the same bytes. Throws std::runtime_error.
void WriteLinkXml(const Usage& usage, const Usage& if_present, const std::filesystem::path& path);

}  // namespace zmeta::check
