#include "builder/cli/stubs_command.h"

#include <cstdio>

#include "builder/cli/count.h"

namespace zmeta::cli {

ExitCode RunStubs(const tools::stubs::Options& options) {
  const tools::stubs::Report report = tools::stubs::WriteStubs(options);
  std::printf("%s written for %s, %zu with XML documentation\n",
              Count(report.files, "file").c_str(), Count(report.plans, "plan").c_str(),
              report.documented_plans);
  return kSuccess;
}

}  // namespace zmeta::cli
