#include "builder/cli/script_commands.h"

#include <cstdio>
#include <stdexcept>
#include <string>

#include "builder/cli/count.h"
#include "builder/cli/warning.h"
#include "builder/tools/check/analysis.h"
#include "builder/tools/check/link_xml.h"

namespace zmeta::cli {

ExitCode RunCheck(const CheckOptions& options) {
  check::TypeIndex index(options.plans);
  const std::vector<check::Script> scripts = check::ReadScripts(options.scripts);
  if (scripts.empty()) {
    throw std::runtime_error(options.scripts.front().string() + ": holds no Lua script");
  }
  const check::Analysis analysis = check::Analyze(index, scripts);
  for (const std::string& note : analysis.notes) std::fprintf(stderr, "%s\n", note.c_str());
  const std::vector<check::Finding>& findings = analysis.findings;
  const std::string count = Count(scripts.size(), "script");
  if (findings.empty()) {
    std::printf("%s checked\n", count.c_str());
    return kSuccess;
  }
  for (const check::Finding& finding : findings) std::puts(finding.text.c_str());
  std::fflush(stdout);
  std::fprintf(stderr, "zmeta: %s in %s\n", Count(findings.size(), "finding").c_str(),
               count.c_str());
  return kFailure;
}

ExitCode RunLinkXml(const LinkXmlOptions& options) {
  check::TypeIndex index(options.plans);
  check::Analysis analysis = check::Analyze(index, check::ReadScripts(options.scripts));
  for (const check::Finding& finding : analysis.findings) {
    // All that such a script uses would be missing from the file.
    if (finding.is_syntax_error) throw std::runtime_error(finding.text);
  }
  check::Usage& usage = analysis.usage;
  for (const std::filesystem::path& file : options.usage_files) {
    for (const std::string& warning : check::ReadUsageFile(file, index, usage)) {
      PrintWarning(warning);
    }
  }
  check::WriteLinkXml(usage, options.output);
  for (const std::string& instantiation : usage.instantiations) {
    std::printf("may lack AOT code: %s\n", instantiation.c_str());
  }
  std::printf("%s keeps %s\n", options.output.string().c_str(),
              Count(usage.types.size(), "type").c_str());
  return kSuccess;
}

}  // namespace zmeta::cli
