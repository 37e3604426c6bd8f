/* A Lua module in C, as a game's JSON or protobuf library would be. */
#include <lua.h>

__attribute__((visibility("default"))) int luaopen_answer(lua_State* L) {
  lua_newtable(L);
  lua_pushinteger(L, 42);
  lua_setfield(L, -2, "value");
  return 1;
}

__attribute__((visibility("default"))) lua_CFunction address_of_luaopen_answer(void) {
  return luaopen_answer;
}
