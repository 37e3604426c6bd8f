#include "builder/cli/inspect_command.h"

#include <iostream>
#include <stdexcept>

namespace zmeta::cli {

ExitCode RunInspect(const tools::InspectOptions& options) {
  std::cout << tools::Inspect(options) << std::flush;
  if (!std::cout) throw std::runtime_error("cannot write the report to standard output");
  return kSuccess;
}

}  // namespace zmeta::cli
