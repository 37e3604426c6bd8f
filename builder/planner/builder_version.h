#pragma once

#include <cstdint>

namespace zmeta::planner {

// A hash of the sources that decide a plan's bytes, so that no change to them can leave an old plan
// in place. The build generates the definition: see this folder's BUILD file.
uint64_t BuilderVersion();

}  // namespace zmeta::planner
