#include "runtime/lua/module/module.h"
#include "runtime/lua/state/profiler_tool.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/zlua/library.h"

namespace zmeta::lua {

[[gnu::cold]] int StartProfiler(lua_State* L, Environment& environment) {
  std::string_view file;
  if (!lua_isnoneornil(L, kFirst)) file = StringArgument(environment, L, kFirst);
  if (file.find('\0') != std::string_view::npos) Fail("the file's name holds a zero byte");
  const bool has_interval = !lua_isnoneornil(L, kSecond);
  if (has_interval && lua_type(L, kSecond) != LUA_TNUMBER) {
    FailAsMismatch(environment, L, kSecond, "a number of milliseconds");
  }
  RequireProfiler().start(L, environment, file.data(),
                          has_interval ? lua_tonumber(L, kSecond) : ProfilerTool::kUsualInterval);
  return 0;
}

[[gnu::cold]] int StopProfiler(lua_State* L, Environment& environment) {
  lua_pushstring(L, RequireProfiler().stop(L, environment));
  profiler_tool->push_figures(L, environment);
  return 2;
}

}  // namespace zmeta::lua
