// Runs a script on zmeta.dll's Lua, with no managed runtime:  run_lua SCRIPT
#include <cstdio>
#include <lua.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  lua_State* L = luaL_newstate();
  luaL_openlibs(L);
  const bool failed = luaL_dofile(L, argv[1]);
  if (failed) std::puts(lua_tostring(L, -1));
  lua_close(L);
  return failed ? 1 : 0;
}
