#pragma once

#include "builder/cli/exit_code.h"
#include "builder/tools/inspect.h"

namespace zmeta::cli {

// Prints the report. Throws what tools::Inspect throws.
ExitCode RunInspect(const tools::InspectOptions& options);

}  // namespace zmeta::cli
