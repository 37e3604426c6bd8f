#pragma once

#include "builder/cli/exit_code.h"
#include "builder/tools/stubs/stubs.h"

namespace zmeta::cli {

// Prints a summary. Throws what WriteStubs throws.
ExitCode RunStubs(const tools::stubs::Options& options);

}  // namespace zmeta::cli
