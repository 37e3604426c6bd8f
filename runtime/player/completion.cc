#include "runtime/player/completion.h"

#include <lua.hpp>

#include "runtime/api/zmeta.h"
#include "runtime/player/completion_source.h"

namespace zmeta::player {

Completions Complete(lua_State* L, std::string_view line) {
  const int top = lua_gettop(L);
  const std::span<const uint8_t> source = CompletionSource();
  luaL_loadbuffer(L, reinterpret_cast<const char*>(source.data()), source.size(), "=completion");
  lua_pushcfunction(L, zmeta_list_names);
  lua_pushlstring(L, line.data(), line.size());
  Completions found;
  if (lua_pcall(L, 2, 2, 0) == LUA_OK) {  // A chain that fails has no completions.
    found.start = static_cast<size_t>(lua_tointeger(L, -2));
    for (lua_Integer i = 1; lua_rawgeti(L, top + 2, i) == LUA_TSTRING; ++i, lua_pop(L, 1)) {
      found.words.emplace_back(lua_tostring(L, -1));
    }
  }
  lua_settop(L, top);
  return found;
}

}  // namespace zmeta::player
