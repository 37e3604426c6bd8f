// The changes between two versions of one type.
#pragma once

#include <string_view>
#include <vector>

#include "builder/tools/diff/capture.h"
#include "builder/tools/diff/change.h"
#include "builder/tools/flat_type.h"

namespace zmeta::tools::diff {

// Includes the changes to inherited members. `captures` is that of the folder of `after`.
std::vector<Change> DiffType(std::string_view assembly, const FlatType& before,
                             const FlatType& after, const CaptureTest& captures);

}  // namespace zmeta::tools::diff
