#include "runtime/lua/state/function_globals.h"

#include <string_view>

#include "platform/error.h"

namespace zmeta::lua {
namespace {

// The position of _ENV among the function's upvalues, or 0.
int FindGlobalsUpvalue(lua_State* L, int function) {
  for (int position = 1;; ++position) {
    const char* name = lua_getupvalue(L, function, position);
    if (name == nullptr) return 0;
    lua_pop(L, 1);
    if (name == std::string_view("_ENV")) return position;
    if (*name != '(') continue;  // Lua says "(no name)" for an upvalue of stripped bytecode.
    lua_Debug about;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &about);
    if (about.linedefined == 0) return position;  // A whole chunk has no other.
    Fail("the environment of a function in stripped bytecode cannot be found");
  }
}

}  // namespace

void PushGlobalsOf(lua_State* L, int function) {
  const int position = FindGlobalsUpvalue(L, function);
  position == 0 ? lua_pushnil(L) : static_cast<void>(lua_getupvalue(L, function, position));
}

void SetGlobalsOf(lua_State* L, int function, int globals) {
  const int position = FindGlobalsUpvalue(L, function);
  if (position == 0) return;
  // The functions of a chunk share that upvalue, so this one gets the new upvalue of an empty
  // chunk.
  if (luaL_loadstring(L, "") != LUA_OK) lua_error(L);
  const int donor = lua_gettop(L);
  lua_pushvalue(L, globals);
  lua_setupvalue(L, donor, 1);
  lua_upvaluejoin(L, function, position, donor, 1);
  lua_pop(L, 1);
}

}  // namespace zmeta::lua
