#include "tests/fuzz/checked_build.h"

#include "builder/planner/assemblies/error.h"
#include "builder/tools/verify/verify.h"
#include "tests/fuzz/scratch.h"

namespace zmeta::fuzz {

void BuildAndVerify(const std::filesystem::path& input, writer::BuildOptions options) {
  options.output = input.parent_path() / "plans";
  options.reference_folders = {"tests/fuzz/core"};
  options.system_references = false;
  try {
    writer::Build(options, {[](const std::string&) {}, [](std::string_view, size_t, size_t) {}});
  } catch (const planner::BuildError&) {
    return;
  }
  const tools::Findings findings = tools::Verify({&options.output, 1}).findings;
  if (!findings.empty()) ReportFinding(*findings.begin());
}

}  // namespace zmeta::fuzz
