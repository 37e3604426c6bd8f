#include "builder/cli/commands.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>

#include "builder/tools/check/analysis.h"
#include "builder/tools/check/sarif.h"
#include "builder/tools/diff/change.h"
#include "builder/tools/diff/diff.h"
#include "builder/tools/link/keeping.h"
#include "builder/tools/link/link_xml.h"
#include "builder/tools/verify/verify.h"
#include "platform/error.h"
#include "platform/glob.h"
#include "platform/process.h"

namespace zmeta::cli {
namespace {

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
    line.Show(Concat("[", position, "/", total, "] ", assembly));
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

void PrintReport(const std::string& report) {
  if (!(std::cout << report << std::flush)) Fail("cannot write the report to standard output");
}

// `subject` is what was looked at, such as "3 plans", and `verb` what was done to it.
ExitCode PrintFindings(const auto& findings, const std::string& subject, const char* verb) {
  for (const std::string& finding : findings) std::puts(finding.c_str());
  if (findings.empty()) {
    std::printf("%s %s\n", subject.c_str(), verb);
    return kSuccess;
  }
  std::fflush(stdout);
  Fail(CountOf(findings.size(), "finding"), " in ", subject);
}

// A pattern may match the whole path, or any run of its folders and its file.
std::vector<check::Script> ReadScripts(const ScriptOptions& options) {
  return check::ReadScripts(options.scripts, [&](const std::filesystem::path& path) {
    const std::string text = Concat("/", path.lexically_normal().generic_string(), "/");
    return std::ranges::any_of(options.skipped, [&](const std::string& pattern) {
      const std::filesystem::path normal = (std::filesystem::path(pattern) / "").lexically_normal();
      return MatchesGlob(Concat("*/", normal.generic_string(), "*"), text);
    });
  });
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
                 CountOf(report.omissions.size(), "omission").c_str());
    return kFailure;
  }
  ListOmissions(report.new_omissions, kOmissionsShown, stderr);
  std::printf("%s (%zu written, %zu up to date): %s, %s, %zu left out, %.1f MB, in %.2f s\n",
              CountOf(report.plans_written + report.plans_kept, "plan").c_str(),
              report.plans_written, report.plans_kept, CountOf(report.types, "type").c_str(),
              CountOf(report.members, "member").c_str(), report.omissions.size(),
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
  PrintReport(tools::Inspect(options));
  return kSuccess;
}

ExitCode RunVerify(std::span<const std::filesystem::path> paths) {
  const tools::Verdict verdict = tools::Verify(paths);
  return PrintFindings(verdict.findings, CountOf(verdict.plans, "plan"), "verified");
}

ExitCode RunCheck(const CheckOptions& options) {
  check::TypeIndex index(options.plans);
  const std::vector<check::Script> scripts = ReadScripts(options);
  if (scripts.empty()) Fail(options.scripts.front().string(), ": holds no Lua script");
  const check::Analysis analysis(index, scripts);
  if (!options.sarif.empty()) check::WriteSarif(analysis.findings(), options.sarif);
  std::vector<std::string> findings;
  for (const check::Finding& finding : analysis.findings()) {
    if (finding.kind == check::Finding::Kind::kNote) {
      std::fprintf(stderr, "%s\n", finding.Text().c_str());
    } else {
      findings.push_back(finding.Text());
    }
  }
  if (const size_t total = analysis.followed_count() + analysis.unfollowed_count(); total > 0) {
    std::fprintf(stderr,
                 "zmeta: followed %zu%% of the member uses that may reach C# (%zu of %zu)\n",
                 100 * analysis.followed_count() / total, analysis.followed_count(), total);
  }
  return PrintFindings(findings, CountOf(scripts.size(), "script"), "checked");
}

ExitCode RunLinkXml(const LinkXmlOptions& options) {
  check::TypeIndex index(options.plans);
  const std::vector<check::Script> scripts = ReadScripts(options);
  check::Analysis analysis(index, scripts);
  for (const check::Finding& finding : analysis.findings()) {
    if (finding.kind <= check::Finding::Kind::kEncoding) PrintWarning(finding.Text());
  }
  check::Context& context = analysis.context();
  const bool is_by_name = !options.is_exact && !scripts.empty();
  const check::Usage if_present = is_by_name ? check::KeepByName(context) : check::Usage();
  check::KeepMarked(context, options.is_exact);
  for (const std::filesystem::path& file : options.usage_files) {
    for (const std::string& warning : check::ReadUsageFile(file, context)) PrintWarning(warning);
  }
  for (const std::string& pattern : options.kept) {
    const auto matches = [&](std::string_view name) { return MatchesGlob(pattern, name); };
    if (!check::KeepMatching(context, matches))
      PrintWarning("--keep " + pattern + " matches nothing");
  }
  check::WriteLinkXml(context.usage, if_present, options.output);
  for (const std::string& instantiation : context.usage.instantiations) {
    std::printf("may lack AOT code: %s\n", instantiation.c_str());
  }
  std::printf("%s keeps %s%s\n", options.output.string().c_str(),
              CountOf(context.usage.types.size(), "type").c_str(),
              is_by_name ? ", and members by name of any other that the Player has" : "");
  return kSuccess;
}

ExitCode RunDiff(const DiffOptions& options) {
  namespace diff = tools::diff;
  const std::vector<diff::Change> changes =
      diff::Diff(options.old_plans, options.new_plans, options.dialect);
  const size_t breaking = diff::CountBreaking(changes);
  PrintReport(options.json ? diff::AsJson(changes)
                           : Concat(diff::AsText(changes), CountOf(changes.size(), "change"),
                                    ", of which ", breaking, " could break a script\n"));
  return breaking == 0 ? kSuccess : kFailure;
}

ExitCode RunStubs(const tools::stubs::Options& options) {
  const tools::stubs::Report report = tools::stubs::WriteStubs(options);
  std::printf("%s written for %s, %zu with XML documentation\n",
              CountOf(report.files, "file").c_str(), CountOf(report.plans, "plan").c_str(),
              report.documented_plans);
  return kSuccess;
}

}  // namespace zmeta::cli
