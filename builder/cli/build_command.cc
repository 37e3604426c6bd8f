#include "builder/cli/build_command.h"

#include <chrono>
#include <cstdio>
#include <string>

#include "builder/cli/count.h"
#include "builder/cli/warning.h"
#include "platform/process.h"

namespace zmeta::cli {
namespace {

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

}  // namespace zmeta::cli
