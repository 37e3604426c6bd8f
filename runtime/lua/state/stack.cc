#include "runtime/lua/state/stack.h"

#include <stdexcept>

#include "platform/stack.h"

namespace zmeta::lua {

void ReserveStack(lua_State* L, int count) {
  // This is no runtime_error, since WithErrorPrefix would add words at each level of the recursion.
  if (!StackHasRoom() || lua_checkstack(L, count + LUA_MINSTACK) == 0) {
    throw std::length_error("stack overflow: values or calls nest too deeply");
  }
}

void PushOwnedText(lua_State* L, std::string&& text) {
  // Lua copies the text before it can run a finalizer that comes here too, so one place is enough.
  thread_local std::string owned;
  owned = std::move(text);
  std::string().swap(text);  // NOLINT(bugprone-use-after-move): it may hold the old buffer.
  PushText(L, owned);
}

bool IsSequence(lua_State* L, int index) {
  constexpr int kEntryKey = -2;
  const lua_Unsigned length = lua_rawlen(L, index);
  lua_Unsigned count = 0;
  for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1), ++count) {
    if (lua_isinteger(L, kEntryKey) == 0 ||
        static_cast<lua_Unsigned>(lua_tointeger(L, kEntryKey)) - 1 >= length) {
      lua_pop(L, 2);
      return false;
    }
  }
  return count == length;
}

}  // namespace zmeta::lua
