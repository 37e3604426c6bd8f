// The way to the debugger of runtime/devtools, which a release build of the library lacks.
#pragma once

#include "platform/error.h"
#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

struct DebuggerTool {
  // Listens, for all states of the process, and returns the port. It throws if it cannot.
  int (*start)(lua_Integer port, double wait_seconds);
  void (*stop)();
  // Both let the debugger see the state, and do nothing until it has been started. They may raise
  // and throw. The second also answers the client, and is where an idle state pauses.
  void (*attend)(lua_State* L, Environment& environment);
  void (*tick)(lua_State* L, Environment& environment);
};

inline constinit const DebuggerTool* debugger_tool = nullptr;

inline const DebuggerTool& RequireDebugger() {
  if (debugger_tool == nullptr) {
    Fail("the debugger is not in this release build of zmeta. Make a development build");
  }
  return *debugger_tool;
}

inline void AttendToDebugger(lua_State* L, Environment& environment) {
  if (debugger_tool != nullptr) debugger_tool->attend(L, environment);
}

}  // namespace zmeta::lua
