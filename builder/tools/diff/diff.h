// `zmeta diff`: what Lua gains and loses between two folders of plans.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "builder/tools/diff/capture.h"
#include "builder/tools/diff/change.h"
#include "builder/tools/flat_type.h"

namespace zmeta::tools::diff {

// In order of assembly and type. A change to a member is given for the type that declares it, and
// again for a derived type only where it has another effect there. Throws std::runtime_error.
std::vector<Change> Diff(const std::filesystem::path& old_plans,
                         const std::filesystem::path& new_plans);

// The changes between two versions of one type.
// Includes the changes to inherited members. `captures` is that of the folder of `after`.
std::vector<Change> DiffType(std::string_view assembly, const FlatType& before,
                             const FlatType& after, const CaptureTest& captures);

}  // namespace zmeta::tools::diff
