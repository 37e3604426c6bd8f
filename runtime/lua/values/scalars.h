// Booleans, numbers and pointers between Lua's stack and C#'s memory.
#pragma once

#include <type_traits>

#include "runtime/host/object_layout.h"
#include "runtime/lua/vm/slot.h"

namespace zmeta::lua {

// Writes the value, extended, to the eight bytes at `word`, and returns that. Null if it is no T.
template <typename T>
[[gnu::always_inline]] inline void* TakeScalar(vm::Slot value, void* word) {
  if constexpr (std::is_same_v<T, bool>) {
    if (value.type() != LUA_TBOOLEAN) return nullptr;
    host::Store<int64_t>(word, value.is_true());
  } else if constexpr (std::is_pointer_v<T>) {
    if (!value.is_pointer() && !value.is_nil()) return nullptr;
    host::Store<uint64_t>(word, value.is_nil() ? 0 : reinterpret_cast<uintptr_t>(value.pointer()));
  } else if constexpr (std::is_floating_point_v<T>) {
    if (!value.is_float() && !value.is_integer()) return nullptr;
    host::Store(word, static_cast<T>(value.is_float() ? value.floating()
                                                      : static_cast<lua_Number>(value.integer())));
  } else {
    lua_Integer number = 0;
    if (!value.ToInteger(number)) return nullptr;
    // Every integer makes the round trip through a 64-bit type, a negative one through ulong too.
    if (static_cast<lua_Integer>(static_cast<T>(number)) != number) return nullptr;
    host::Store<int64_t>(word, number);
  }
  return word;
}

template <typename T>
[[gnu::always_inline]] inline void PushScalar(lua_State* L, const void* value) {
  if constexpr (std::is_same_v<T, bool>) {
    vm::PushBoolean(L, host::Load<uint8_t>(value) != 0);
  } else if constexpr (std::is_pointer_v<T>) {
    vm::PushPointer(L, host::Load<T>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    vm::PushFloat(L, host::Load<T>(value));
  } else {
    vm::PushInteger(L, static_cast<lua_Integer>(host::Load<T>(value)));
  }
}

}  // namespace zmeta::lua
