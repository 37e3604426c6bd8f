#include "runtime/lua/module/module.h"

#include "runtime/lua/delegates/await.h"
#include "runtime/lua/heaps/pacer.h"
#include "runtime/lua/module/reload_tool.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/operators.h"
#include "schema/model/libraries.h"

namespace zmeta::lua {
namespace {

constexpr auto kModuleFunctions = std::to_array<NamedFunction>({
    {"collect_cycles", CollectCycles},
    {"held", ListHeld},
    {"start_debugger", StartDebugger},
    {"stop_debugger", StopDebugger},
    {"start_profiler", StartProfiler},
    {"stop_profiler", StopProfiler},
    {"await", Await},
    {"is_null", IsNull},
    {"use_extensions", UseExtensionsOf},
    {"reload", Reload},
});
static_assert(HasNames(kModuleFunctions, kZMetaFunctions));

int OpenModule(lua_State* L, Environment& environment) {
  PushFunctions(environment, L, kModuleFunctions);
  return 1;
}

}  // namespace

void PreloadModule(Environment& environment, lua_State* L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  SetClosure<OpenModule>(L, "zmeta", environment);
  lua_pop(L, 1);
}

int Reload(lua_State* L, Environment& environment) {
  if (reload_tool == nullptr) {
    Fail("reloading is not in this release build of zmeta. Make a development build");
  }
  return reload_tool(L, environment);
}

int CollectCycles(lua_State* L, Environment& environment) {
  environment.Get<Pacer>().CollectCycles(L);
  return 0;
}

}  // namespace zmeta::lua
