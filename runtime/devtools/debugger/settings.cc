#include "runtime/devtools/debugger/settings.h"

#include <atomic>
#include <filesystem>

#include "platform/error.h"

namespace zmeta::debugger {

void Settings::Attach(const Json& arguments) {
  sources = {};
  for (const Json& root : ListIn(arguments, "sourceRoots")) {
    if (!root.is_string()) Fail("'sourceRoots' must list the paths of folders");
    const std::string folder = root.get<std::string>();
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
      warnings.push_back(
          Concat("'sourceRoots' lists '", folder, "', but the game finds no such folder."));
    }
    sources.AddRoot(folder);
  }
  for (const auto& file : breakpoints) sources.AddNamed(file.first);
}

Json Settings::SetBreakpoints(const Json& arguments) {
  const std::string& path = TextIn(ObjectIn(arguments, "source"), "path");
  if (path.empty()) Fail("a breakpoint can be set only in a file");
  const Json& wanted = ListIn(arguments, "breakpoints");
  // The file may be on another machine, and its lines are then taken on trust.
  const std::set<int> code = wanted.empty() ? std::set<int>() : LinesOfCodeIn(path);
  if (std::error_code ignored; !wanted.empty() && !std::filesystem::exists(path, ignored)) {
    warnings.push_back(Concat("The game finds no file '", path,
                              "'. Its breakpoints are hit only if a chunk's name fits that path."));
  }
  BreakpointsByLine placed;
  Json answers = Json::array();
  for (const Json& each : wanted) {
    const Breakpoint breakpoint{NewClientId(), TextIn(each, "condition"),
                                TextIn(each, "logMessage")};
    const int asked = IntegerIn(each, "line");
    const auto next = code.lower_bound(asked);
    const int line = next == code.end() ? asked : *next;
    const char* problem = nullptr;
    if (next == code.end() && !code.empty()) {
      problem = "No code follows this line.";
    } else if (!placed.emplace(line, breakpoint).second) {
      problem = "Another breakpoint is on the same line of code.";
    }
    Json answer{{"id", breakpoint.id}, {"verified", problem == nullptr}, {"line", line}};
    if (problem != nullptr) answer["message"] = problem;
    answers.push_back(std::move(answer));
  }
  sources.AddNamed(path);
  breakpoints[path] = std::move(placed);
  lines.clear();
  for (const auto& file : breakpoints) {
    for (const auto& breakpoint : file.second) lines.insert(breakpoint.first);
  }
  return answers;
}

void Settings::SetExceptionBreakpoints(const Json& arguments) {
  stops_at_uncaught_errors = stops_at_all_errors = false;
  for (const Json& filter : ListIn(arguments, "filters")) {
    if (filter != "uncaught" && filter != "all") Fail("the filters are 'uncaught' and 'all'");
    (filter == "all" ? stops_at_all_errors : stops_at_uncaught_errors) = true;
  }
}

Json Settings::ExceptionFilters() {
  return Json::array(
      {{{"filter", "uncaught"}, {"label", "Errors outside pcall"}, {"default", true}},
       {{"filter", "all"}, {"label", "All errors"}}});
}

int NewClientId() {
  static std::atomic<int> last = 0;
  return ++last;
}

}  // namespace zmeta::debugger
