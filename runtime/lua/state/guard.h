// The border between C++ exceptions and Lua errors.
//
// Our code fails by throwing, and a guard turns the exception into a Lua error once the C++ frames
// are unwound. Lua raises its own errors by longjmp, which runs no destructor. So no object with a
// destructor may be alive across a call of Lua that can allocate or run a script.
#pragma once

#include <exception>
#include <stdexcept>
#include <type_traits>

#include "platform/error.h"
#include "runtime/lua/vm/slot.h"

namespace zmeta::lua {

// The two halves of Guard. The error is raised after the `catch` has ended. It is a string, unless
// it is a script's own value that returns through C#.
void SaveError(const std::exception& error) noexcept;
int RaiseSavedError(lua_State* L);

template <typename Body>
[[gnu::always_inline]] inline int Guard(lua_State* L, Body body) {
  try {
    return body();
  } catch (const std::exception& error) {
    SaveError(error);
  }
  return RaiseSavedError(L);
}

// Runs `body()` under a guard, in the frame that the access would have had.
template <typename Access, typename Body>
[[gnu::always_inline]] inline void GuardInFrame(Access access, Body body) {
  access.RunInFrame([&]() __attribute__((always_inline)) {
    Guard(
        access.state(), [&]() __attribute__((always_inline)) { return body(), 0; });
  });
}

inline constexpr int kContextUpvalue = 1;

template <typename Context>
Context& ContextOf(lua_State* L, int (* /*function*/)(lua_State*, Context&),
                   int upvalue = kContextUpvalue) {
  return *static_cast<Context*>(vm::Upvalue(L, upvalue).pointer());
}

// The lua_CFunction for an `int Function(lua_State*, Context&)`.
template <auto kFunction>
int Entry(lua_State* L) {
  return Guard(
      L, [L]() __attribute__((always_inline)) { return kFunction(L, ContextOf(L, kFunction)); });
}

// Any further upvalues are taken from the top of the stack.
template <auto kFunction, typename Context>
void PushClosure(lua_State* L, Context& context, int further_upvalues = 0) {
  static_assert(std::is_same_v<decltype(ContextOf(L, kFunction)), Context&>);
  lua_pushlightuserdata(L, &context);
  if (further_upvalues > 0) lua_insert(L, -1 - further_upvalues);
  lua_pushcclosure(L, Entry<kFunction>, 1 + further_upvalues);
}

// Stores the closure in the table on top of the stack.
template <auto kFunction, typename Context>
void SetClosure(lua_State* L, const char* key, Context& context) {
  PushClosure<kFunction>(L, context);
  lua_setfield(L, -2, key);
}

[[noreturn, gnu::cold]] void FailWithPrefix(std::string_view prefix,
                                            const std::runtime_error& error);

// Runs `body`. If that fails, the message is made to start with what `prefix()` returns.
template <typename Prefix, typename Body>
[[gnu::always_inline]] inline auto WithErrorPrefix(Prefix prefix, Body body) {
  try {
    return body();
  } catch (const std::runtime_error& error) {
    FailWithPrefix(prefix(), error);
  }
}

}  // namespace zmeta::lua
