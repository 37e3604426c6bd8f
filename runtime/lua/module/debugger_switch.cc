#include "runtime/lua/module/module.h"
#include "runtime/lua/state/debugger_tool.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/zlua/library.h"

namespace zmeta::lua {

[[gnu::cold]] int StartDebugger(lua_State* L, Environment& environment) {
  const lua_Integer port = IntegerArgument(environment, L, kFirst);
  if (!lua_isnoneornil(L, kSecond) && lua_type(L, kSecond) != LUA_TNUMBER) {
    FailAsMismatch(environment, L, kSecond, "a number of seconds");
  }
  const int opened = RequireDebugger().start(port, lua_tonumber(L, kSecond));
  AttendToDebugger(L, environment);
  lua_pushinteger(L, opened);
  return 1;
}

[[gnu::cold]] int StopDebugger(lua_State* L, Environment& environment) {
  if (debugger_tool != nullptr) debugger_tool->stop();
  AttendToDebugger(L, environment);
  return 0;
}

}  // namespace zmeta::lua
