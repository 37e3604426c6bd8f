// A test double for a Player. It offers the modules to Lua as ZLua.NativeModules does, runs the
// script that its argument names, and prints the result or the error.
#include <cstdio>
#include <lua.hpp>

extern "C" const luaL_Reg* zmeta_modules();

int main(int /*count*/, char** arguments) {
  lua_State* L = luaL_newstate();
  luaL_openlibs(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, zmeta_modules(), 0);
  const bool failed = luaL_dofile(L, arguments[1]);
  std::puts(lua_tostring(L, -1));
  return failed ? 1 : 0;
}
