#pragma once

#include "builder/cli/exit_code.h"
#include "builder/writer/stamp.h"

namespace zmeta::cli {

// Stamps, and says how many assemblies were recorded. Throws what stamping throws.
ExitCode RunStamp(const writer::StampOptions& options);

}  // namespace zmeta::cli
