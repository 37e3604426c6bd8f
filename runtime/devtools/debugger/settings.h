// Where the client wants scripts to stop.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/devtools/debugger/protocol.h"
#include "runtime/devtools/debugger/source_files.h"

namespace zmeta::debugger {

struct Breakpoint {
  int id = 0;
  std::string condition;
  std::string log_message;  // If there is one, the script does not stop.
};
using BreakpointsByLine = std::map<int, Breakpoint>;

// The session changes a copy, so a state reads its own without a lock.
struct Settings {
  // Each takes the arguments of its request, and throws if they are wrong.
  void Attach(const Json& arguments);
  // Returns the response's list of breakpoints.
  Json SetBreakpoints(const Json& arguments);
  void SetExceptionBreakpoints(const Json& arguments);

  // The filters that SetExceptionBreakpoints takes, as the client is to show them.
  static Json ExceptionFilters();

  SourceFiles sources;
  std::map<std::string, BreakpointsByLine> breakpoints;  // By the client's path.
  std::set<int> lines;                                   // Of all of them.
  bool stops_at_uncaught_errors = false;
  bool stops_at_all_errors = false;
  std::vector<std::string> warnings;  // For the session to take and print.
};

// The number of a breakpoint, thread, frame or variable. None is given twice, so the client cannot
// mistake one state's or one stop's for another's.
int NewClientId();

}  // namespace zmeta::debugger
