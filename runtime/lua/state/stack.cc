#include "runtime/lua/state/stack.h"

#include <stdexcept>

#include "platform/stack.h"
#include "platform/text.h"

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
  FreeIfLarge(owned);
}

}  // namespace zmeta::lua
