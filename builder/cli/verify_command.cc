#include "builder/cli/verify_command.h"

#include <cstdio>
#include <string>

#include "builder/cli/count.h"
#include "builder/tools/verify.h"

namespace zmeta::cli {

ExitCode RunVerify(std::span<const std::filesystem::path> paths) {
  const tools::Verdict verdict = tools::Verify(paths);
  const std::string plans = Count(verdict.plans, "plan");
  if (verdict.findings.empty()) {
    std::printf("%s verified\n", plans.c_str());
    return kSuccess;
  }
  for (const std::string& finding : verdict.findings) std::puts(finding.c_str());
  std::fflush(stdout);
  std::fprintf(stderr, "zmeta: %s in %s\n", Count(verdict.findings.size(), "finding").c_str(),
               plans.c_str());
  return kFailure;
}

}  // namespace zmeta::cli
