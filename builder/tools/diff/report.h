// The reports of `zmeta diff`.
#pragma once

#include <span>
#include <string>

#include "builder/tools/diff/change.h"

namespace zmeta::tools::diff {

size_t CountBreaking(std::span<const Change> changes);

// One line for each change.
std::string AsText(std::span<const Change> changes);
std::string AsJson(std::span<const Change> changes);

}  // namespace zmeta::tools::diff
