// A Lua module in C++. As lua-rapidjson does, it lets a Lua error pass through a `catch (...)`.
#include <lua.hpp>
#include <stdexcept>
#include <string>

namespace {

int Parse(lua_State* L) {
  try {
    const char* text = luaL_checkstring(L, 1);
    const int number = std::stoi(text);
    lua_pushinteger(L, number);
  } catch (...) {
    lua_pushliteral(L, "caught");
  }
  return 1;
}

}  // namespace

extern "C" int luaopen_words(lua_State* L) {
  lua_pushcfunction(L, Parse);
  return 1;
}
