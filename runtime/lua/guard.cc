#include "runtime/lua/guard.h"

#include <stdexcept>
#include <utility>

#include "platform/stack.h"

namespace zmeta::lua {
namespace {

// Lua copies a string before it can run a finalizer, so one place is enough.
thread_local std::string text_in_flight;

}  // namespace

void KeepError(const std::exception& error) noexcept {
  try {
    text_in_flight.assign("zlua: ").append(error.what());
  } catch (const std::bad_alloc&) {
    text_in_flight = "zlua: no memory";  // Short enough to need none.
  }
}

int RaiseKeptError(lua_State* L) {
  lua_settop(L, 0);
  PushView(L, text_in_flight);
  return lua_error(L);
}

void PushText(lua_State* L, std::string&& text) {
  text_in_flight = std::move(text);
  std::string().swap(text);  // NOLINT(bugprone-use-after-move): it may hold the old buffer.
  PushView(L, text_in_flight);
}

void ReserveStack(lua_State* L, int slots) {
  // Not a runtime_error, to which each level of the recursion would add its own words.
  if (!StackHasRoom() || lua_checkstack(L, slots + LUA_MINSTACK) == 0) {
    throw std::length_error("stack overflow: values or calls nest too deeply");
  }
}

}  // namespace zmeta::lua
