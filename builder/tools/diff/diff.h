// `zmeta diff`: what Lua gains and loses between two folders of plans.
#pragma once

#include <filesystem>
#include <vector>

#include "builder/tools/diff/change.h"

namespace zmeta::tools::diff {

// In order of assembly and type. A change to a member is given for the type that declares it, and
// again for a derived type only where it has another effect there. Throws std::runtime_error.
std::vector<Change> Diff(const std::filesystem::path& old_plans,
                         const std::filesystem::path& new_plans);

}  // namespace zmeta::tools::diff
