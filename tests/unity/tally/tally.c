/* A Lua module in C. It does not compile as C++, and asks for no export. */
#include <lauxlib.h>
#include <tally.h>

static int add(lua_State* L) {
  const int new = luaL_checkint(L, 1) + luaL_checkint(L, 2);
  lua_pushinteger(L, new);
  return 1;
}

int luaopen_tally_core(lua_State* L) {
  static const luaL_Reg functions[] = {{"add", add}, {NULL, NULL}};
  luaL_newlib(L, functions);
  lua_pushstring(L, tally_system());
  lua_setfield(L, -2, "system");
  lua_pushstring(L, TALLY_MOTTO);
  lua_setfield(L, -2, "motto");
  return 1;
}
