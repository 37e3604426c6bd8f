// The module `native`, which is a function that calls luaL_loadfilex from C.
#include <lua.hpp>

extern "C" __declspec(dllexport) int luaopen_native(lua_State* L) {
  lua_pushcfunction(L, [](lua_State* caller) {
    const int status = luaL_loadfilex(caller, luaL_checkstring(caller, 1), nullptr);
    return status == LUA_OK ? 1 : lua_error(caller);
  });
  return 1;
}
