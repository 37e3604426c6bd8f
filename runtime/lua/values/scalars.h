// Booleans, numbers and pointers between Lua's stack and C#'s memory.
#pragma once

#include <type_traits>

#include "platform/error.h"
#include "runtime/host/object_layout.h"
#include "runtime/lua/vm/slot.h"
#include "schema/format.h"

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
[[gnu::always_inline]] inline vm::Copy ScalarAt(const void* value) {
  if constexpr (std::is_same_v<T, bool>) {
    return vm::Copy::Boolean(host::Load<uint8_t>(value) != 0);
  } else if constexpr (std::is_pointer_v<T>) {
    return vm::Copy::Pointer(host::Load<T>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return vm::Copy::Float(host::Load<T>(value));
  } else {
    return vm::Copy::Integer(static_cast<lua_Integer>(host::Load<T>(value)));
  }
}

template <typename T>
[[gnu::always_inline]] inline void PushScalar(lua_State* L, const void* value) {
  vm::Push(L, ScalarAt<T>(value).slot());
}

// Calls `visit(T{})` with the C type of a primitive kind.
template <typename Visit>
auto WithScalarType(fb::TypeKind kind, Visit visit) {
  switch (kind) {
    case fb::TypeKind::Boolean:
      return visit(bool{});
    case fb::TypeKind::SByte:
      return visit(int8_t{});
    case fb::TypeKind::Byte:
      return visit(uint8_t{});
    case fb::TypeKind::Int16:
      return visit(int16_t{});
    case fb::TypeKind::Char:
    case fb::TypeKind::UInt16:
      return visit(uint16_t{});
    case fb::TypeKind::Int32:
      return visit(int32_t{});
    case fb::TypeKind::UInt32:
      return visit(uint32_t{});
    case fb::TypeKind::Int64:
      return visit(int64_t{});
    case fb::TypeKind::UInt64:
      return visit(uint64_t{});
    case fb::TypeKind::IntPtr:
      return visit(intptr_t{});
    case fb::TypeKind::UIntPtr:
      return visit(uintptr_t{});
    case fb::TypeKind::Single:
      return visit(float{});
    case fb::TypeKind::Double:
      return visit(double{});
    default:
      Fail("an enum's values are of no primitive type");
  }
}

}  // namespace zmeta::lua
