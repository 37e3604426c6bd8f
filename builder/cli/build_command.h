#pragma once

#include "builder/cli/exit_code.h"
#include "builder/writer/build.h"

namespace zmeta::cli {

// Builds, and tells the user how it goes. Throws what the build throws.
ExitCode RunBuild(const writer::BuildOptions& options);

}  // namespace zmeta::cli
