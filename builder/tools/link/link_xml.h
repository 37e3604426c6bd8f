// `zmeta link-xml`: the usage files that it reads, and the file that tells Unity's linker what to
// keep.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "builder/tools/check/flow/usage.h"
#include "schema/model/type_system.h"

namespace zmeta::check {

// Adds what the file lists. Returns a warning for each line that names something which the plans
// lack, since a recording may be older than they are. Throws std::runtime_error for a faulty file.
std::vector<std::string> ReadUsageFile(const std::filesystem::path& path, TypeSystem& types,
                                       Usage& usage);

// Sorted, so that the same usage gives the same bytes. Throws std::runtime_error.
void WriteLinkXml(const Usage& usage, const std::filesystem::path& path);

}  // namespace zmeta::check
