#include "runtime/lua/state/guard.h"

#include <string>

#include "platform/text.h"

namespace zmeta::lua {
namespace {

// Lua copies the text before it can run a finalizer that fails too, so one place is enough.
thread_local std::string saved_error;

}  // namespace

void SaveError(const std::exception& error) noexcept {
  try {
    saved_error.assign("zlua: ").append(error.what());
  } catch (const std::bad_alloc&) {
    saved_error = "zlua: no memory";  // This is short enough to be stored without allocating.
  }
}

int RaiseSavedError(lua_State* L) {
  lua_settop(L, 0);
  lua_pushlstring(L, saved_error.data(), saved_error.size());
  FreeIfLarge(saved_error);
  return lua_error(L);
}

}  // namespace zmeta::lua
