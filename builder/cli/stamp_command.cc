#include "builder/cli/stamp_command.h"

#include <cstdio>

#include "builder/cli/warning.h"

namespace zmeta::cli {

ExitCode RunStamp(const writer::StampOptions& options) {
  const size_t count = writer::Stamp(options, PrintWarning);
  std::printf("%s: stamped with %zu %s\n", options.zlua_dll.string().c_str(), count,
              count == 1 ? "assembly" : "assemblies");
  return kSuccess;
}

}  // namespace zmeta::cli
