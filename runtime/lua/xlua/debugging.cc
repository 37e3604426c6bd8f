// What xLua builds on Lua's debug interface: `setfenv`, `getfenv` and `xlua.sethook`.
#include "runtime/lua/state/function_globals.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hooks.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/vm/site.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "runtime/lua/zlua/library.h"

namespace zmeta::lua::xlua {
namespace {

// In Lua 5.1, that level stands for the running coroutine.
bool IsLevelZero(lua_State* L) {
  return lua_isinteger(L, kFirst) != 0 && lua_tointeger(L, kFirst) == 0;
}

// The first argument is a function, or a level at which 1 is the caller. It becomes the function.
void ResolveLevel(lua_State* L, Environment& environment) {
  if (lua_isfunction(L, kFirst)) return;
  if (lua_isinteger(L, kFirst) == 0)
    FailAsMismatch(environment, L, kFirst, "a function or a level");
  const lua_Integer level = lua_tointeger(L, kFirst);
  lua_Debug frame;
  if (level < 0 || level > LUAI_MAXSTACK || lua_getstack(L, static_cast<int>(level), &frame) == 0) {
    Fail("there is no function at level ", level);
  }
  lua_getinfo(L, "f", &frame);
  lua_replace(L, kFirst);
}

int SetFunctionEnvironment(lua_State* L, Environment& environment) {
  if (lua_isnoneornil(L, kSecond)) FailAsMismatch(environment, L, kSecond, "a table");
  if (IsLevelZero(L)) Fail("setfenv cannot change level 0; give it a function, or a level from 1");
  ResolveLevel(L, environment);
  SetGlobalsOf(L, kFirst, kSecond);
  lua_settop(L, kFirst);
  return 1;
}

int GetFunctionEnvironment(lua_State* L, Environment& environment) {
  if (lua_gettop(L) == 0) lua_pushinteger(L, 1);
  const bool is_level_zero = IsLevelZero(L);
  if (!is_level_zero) ResolveLevel(L, environment);
  if (is_level_zero || lua_iscfunction(L, kFirst)) {
    lua_pushglobaltable(L);
  } else {
    PushGlobalsOf(L, kFirst);
  }
  return 1;
}

// The registry keeps the script's hook under this variable's address.
constexpr char kHookKey = 0;

// Unlike the hook of `debug.sethook`, it also serves the coroutines that inherit it.
void CallHook(lua_State* L, lua_Debug* event) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &kHookKey) == LUA_TNIL)
    return Hooks::SetForScript(L, nullptr, 0, 0);
  lua_pushstring(L, event->event == LUA_HOOKCALL  ? "call"
                    : event->event == LUA_HOOKRET ? "return"
                                                  : "tail return");
  lua_getinfo(L, "nS", event);
  if (*event->what == 'C') {
    lua_pushfstring(L, "[?%s]", event->name);
  } else {
    lua_pushfstring(L, "%s:%d", vm::ChunkName(L, *event).data(), event->linedefined);
  }
  lua_call(L, 2, 0);
}

}  // namespace

void SetEnvironmentFunctions(Environment& environment, lua_State* L) {
  SetClosure<SetFunctionEnvironment>(L, "setfenv", environment);
  SetClosure<GetFunctionEnvironment>(L, "getfenv", environment);
}

int SetHook(lua_State* L, Environment& environment) {
  lua_settop(L, kFirst);
  const bool is_wanted = !lua_isnil(L, kFirst);
  if (is_wanted && !lua_isfunction(L, kFirst)) FailAsMismatch(environment, L, kFirst, "a function");
  lua_rawsetp(L, LUA_REGISTRYINDEX, &kHookKey);
  Hooks::SetForScript(L, CallHook, is_wanted ? LUA_MASKCALL | LUA_MASKRET : 0, 0);
  return 0;
}

}  // namespace zmeta::lua::xlua
