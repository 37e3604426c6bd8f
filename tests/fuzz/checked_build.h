#pragma once

#include <filesystem>

#include "builder/writer/build.h"

namespace zmeta::fuzz {

// Builds beside `input`, against the small core library. It is a finding if the build is refused
// with anything but a BuildError, or if `zmeta verify` faults what it wrote.
void BuildAndVerify(const std::filesystem::path& input, writer::BuildOptions options);

}  // namespace zmeta::fuzz
