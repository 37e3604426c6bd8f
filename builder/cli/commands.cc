#include "builder/cli/commands.h"

#include <chrono>
#include <cstdio>
#include <iostream>
#include <stdexcept>

#include "builder/tools/check/analysis.h"
#include "builder/tools/diff/change.h"
#include "builder/tools/diff/diff.h"
#include "builder/tools/link/link_xml.h"
#include "builder/tools/link/usage_file.h"
#include "builder/tools/verify/verify.h"
#include "platform/process.h"

namespace zmeta::cli {
namespace {

// "1 plan", "2 plans"
std::string Count(size_t count, const char* noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

void PrintWarning(const std::string& message) {
  std::fprintf(stderr, "zmeta: warning: %s\n", message.c_str());
}

// A class library has a thousand, which would bury the summary.
constexpr size_t kOmissionsShown = 20;

// One line of standard error that is rewritten in place. Silent unless that is a terminal.
class ProgressLine {
 public:
  ~ProgressLine() { Clear(); }

  void Show(const std::string& text) const {
    if (is_terminal_) std::fprintf(stderr, "\r%s\x1b[K", text.c_str());
  }
  void Clear() const { Show(""); }

 private:
  bool is_terminal_ = IsTerminal(stderr);
};

writer::BuildReport BuildWithProgress(const writer::BuildOptions& options) {
  const ProgressLine line;
  writer::BuildListener listener;
  listener.warn = [&](const std::string& message) {
    line.Clear();
    PrintWarning(message);
  };
  listener.progress = [&](std::string_view assembly, size_t position, size_t total) {
    line.Show('[' + std::to_string(position) + '/' + std::to_string(total) + "] " +
              std::string(assembly));
  };
  return writer::Build(options, listener);
}

void ListOmissions(const std::vector<std::string>& omissions, size_t limit, std::FILE* stream) {
  for (size_t i = 0; i < omissions.size() && i < limit; ++i) {
    std::fprintf(stream, "left out of %s\n", omissions[i].c_str());
  }
  if (omissions.size() > limit) {
    std::fprintf(stream, "and %zu more, which `zmeta inspect PLAN` lists\n",
                 omissions.size() - limit);
  }
}

}  // namespace

ExitCode RunBuild(const writer::BuildOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const writer::BuildReport report = BuildWithProgress(options);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  if (!report.is_published) {
    ListOmissions(report.omissions, report.omissions.size(), stdout);
    std::fflush(stdout);
    std::fprintf(stderr, "zmeta: --strict: %s in the inputs; no plan was written\n",
                 Count(report.omissions.size(), "omission").c_str());
    return kFailure;
  }
  ListOmissions(report.new_omissions, kOmissionsShown, stderr);
  std::printf("%s (%zu written, %zu up to date): %s, %s, %zu left out, %.1f MB, in %.2f s\n",
              Count(report.plans_written + report.plans_kept, "plan").c_str(), report.plans_written,
              report.plans_kept, Count(report.types, "type").c_str(),
              Count(report.members, "member").c_str(), report.omissions.size(),
              static_cast<double>(report.bytes) / 1e6, elapsed.count());
  return kSuccess;
}

ExitCode RunStamp(const writer::StampOptions& options) {
  const size_t count = writer::Stamp(options, PrintWarning);
  std::printf("%s: stamped with %zu %s\n", options.zlua_dll.string().c_str(), count,
              count == 1 ? "assembly" : "assemblies");
  return kSuccess;
}

ExitCode RunInspect(const tools::InspectOptions& options) {
  std::cout << tools::Inspect(options) << std::flush;
  if (!std::cout) throw std::runtime_error("cannot write the report to standard output");
  return kSuccess;
}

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
    for (const std::string& warning : check::ReadUsageFile(file, index.folder(), usage)) {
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

ExitCode RunDiff(const DiffOptions& options) {
  namespace diff = tools::diff;
  const std::vector<diff::Change> changes = diff::Diff(options.old_plans, options.new_plans);
  const size_t breaking = diff::CountBreaking(changes);
  if (options.json) {
    std::cout << diff::AsJson(changes);
  } else {
    std::cout << diff::AsText(changes) << Count(changes.size(), "change") << ", of which "
              << breaking << " could break a script\n";
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write the report to standard output");
  return breaking == 0 ? kSuccess : kFailure;
}

ExitCode RunStubs(const tools::stubs::Options& options) {
  const tools::stubs::Report report = tools::stubs::WriteStubs(options);
  std::printf("%s written for %s, %zu with XML documentation\n",
              Count(report.files, "file").c_str(), Count(report.plans, "plan").c_str(),
              report.documented_plans);
  return kSuccess;
}

}  // namespace zmeta::cli
