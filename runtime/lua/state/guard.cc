#include "runtime/lua/state/guard.h"

#include <string>
#include <utility>

#include "platform/text.h"
#include "runtime/lua/state/environment.h"
#include "runtime/lua/state/recent_exceptions.h"

namespace zmeta::lua {
namespace {

// Both are used before Lua can run a finalizer that fails too, so one place is enough.
thread_local std::string saved_error;
thread_local host::Thrown saved_thrown;

const host::Thrown* ThrownBehind(const std::exception& error) {
  const auto* managed = dynamic_cast<const host::ManagedError*>(&error);
  return managed != nullptr ? &managed->thrown() : nullptr;
}

// Leaves the saved exception to the state, so that nothing else owns it when Lua can next raise.
// Returns as RecentExceptions::Add, or null if the exception is only a script's value in a wrapper.
const void** RememberSavedException(Environment& environment) {
  host::Thrown thrown = std::exchange(saved_thrown, {});
  if (environment.find_raised_value(environment, thrown.raised_value)) return nullptr;
  return environment.Get<RecentExceptions>().Add(saved_error, std::move(thrown.exception));
}

}  // namespace

void SaveError(const std::exception& error) noexcept {
  const host::Thrown* thrown = ThrownBehind(error);
  saved_thrown = thrown != nullptr ? *thrown : host::Thrown();
  std::string& saved = saved_error;  // On the web, a `catch` block must not name a thread_local.
  try {
    saved.assign("zlua: ").append(error.what());
  } catch (const std::bad_alloc&) {
    saved = "zlua: no memory";  // This is short enough to be stored without allocating.
  }
}

int RaiseSavedError(lua_State* L) {
  Environment* environment = saved_thrown.exception ? Environment::Find(L) : nullptr;
  const uint64_t id = saved_thrown.raised_value;
  const void** string = environment ? RememberSavedException(*environment) : nullptr;
  lua_settop(L, 0);
  if (const auto value =
          environment ? environment->find_raised_value(*environment, id) : std::nullopt) {
    vm::Push(L, *value);
  } else {
    lua_pushlstring(L, saved_error.data(), saved_error.size());
    if (string != nullptr) *string = vm::At(L, -1).identity();
  }
  FreeIfLarge(saved_error);
  return lua_error(L);
}

void FailWithPrefix(std::string_view prefix, const std::runtime_error& error) {
  const std::string message = Concat(prefix, ": ", error.what());
  if (const host::Thrown* thrown = ThrownBehind(error)) throw host::ManagedError(message, *thrown);
  Fail(message);
}

}  // namespace zmeta::lua
