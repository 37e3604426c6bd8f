// One call from C# into a Lua function.
#pragma once

#include <span>

#include "runtime/lua/state/dialect.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/vm/frames.h"

namespace zmeta::lua {

// How the arguments and the result of one delegate type cross.
struct CallbackType {
  struct Argument {
    const Converter* converter;
    Passing passing;
    bool is_assigned;  // Whether one of the function's further results is stored into it.
  };

  // `signature` is that of the delegate's Invoke.
  static CallbackType& New(Environment& environment, Type& delegate, const Signature& signature);

  // Calls the function, which must be the only value on the stack.
  [[gnu::always_inline]] void Call(lua_State* L, void** values, void* result_place) const {
    if (!is_plain) return CallGenerally(L, values, result_place);
    for (const Argument& argument : arguments) argument.converter->Push(L, *values++);
    vm::Call(L, value_count, result_count);
    if (result == nullptr) return;
    void* value = result->Take(L, vm::Within(L, 1), result_place);
    if (value != result_place) [[unlikely]]
      FinishResult(L, value, result_place);
  }
  void CallGenerally(lua_State* L, void** values, void* result_place) const;
  // `taken` is what Take gave.
  void FinishResult(lua_State* L, void* taken, void* result_place) const;
  void StoreResult(lua_State* L, int index, const Converter& converter, void* place) const;

  Environment& environment;
  Type& delegate;
  std::span<const Argument> arguments;
  const Converter* result = nullptr;  // Null for void.
  int value_count = 0;                // How many Lua values the function is given,
  int result_count = 0;               // and how many it should return.
  bool is_async = false;              // Whether it runs in a coroutine, and C# gets a task.
  // Whether there are few arguments, all passed by value, and the result's place can serve as its
  // scratch.
  bool is_plain = true;
};

// Under xLua, a function gets the values of by-ref parameters in place of opaque handles, and
// assigns them by further results. A result that it leaves out counts as the default of its type.
inline bool HasXLuaCallbacks(const Environment& environment) {
  return environment.dialect->name() == DialectName::kXLua;
}

}  // namespace zmeta::lua
