// Booleans, numbers, enums and pointers.
#include <limits>
#include <type_traits>

#include "runtime/lua/converter.h"

namespace zmeta::lua {
namespace {

template <typename T>
class ScalarConverter final : public Converter {
 public:
  ScalarConverter(Environment& environment, TypeBinding& type)
      : Converter(environment, type, {Storage::kScalar, sizeof(T)}) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    const int type = lua_type(L, index);
    if constexpr (std::is_same_v<T, bool>) {
      if (type != LUA_TBOOLEAN) return nullptr;
      host::Store<int64_t>(scratch, lua_toboolean(L, index));
    } else if constexpr (std::is_pointer_v<T>) {
      if (type != LUA_TLIGHTUSERDATA && type != LUA_TNIL) return nullptr;
      host::Store<uint64_t>(scratch, reinterpret_cast<uintptr_t>(lua_touserdata(L, index)));
    } else if constexpr (std::is_floating_point_v<T>) {
      if (type != LUA_TNUMBER) return nullptr;
      host::Store(scratch, static_cast<T>(lua_tonumber(L, index)));
    } else {
      int is_whole = 0;
      const lua_Integer number = type == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
      // Every integer makes the round trip through a 64-bit type, a negative one through ulong too.
      if (is_whole == 0 || static_cast<lua_Integer>(static_cast<T>(number)) != number)
        return nullptr;
      host::Store<int64_t>(scratch, number);
    }
    return scratch;
  }

  void Push(lua_State* L, void* value) const override {
    if constexpr (std::is_same_v<T, bool>) {
      lua_pushboolean(L, host::Load<uint8_t>(value));
    } else if constexpr (std::is_pointer_v<T>) {
      lua_pushlightuserdata(L, host::Load<T>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      lua_pushnumber(L, host::Load<T>(value));
    } else {
      lua_pushinteger(L, static_cast<lua_Integer>(host::Load<T>(value)));
    }
  }
};

template <typename T>
const Converter& New(Environment& environment, TypeBinding& type) {
  return environment.arena.New<ScalarConverter<T>>(environment, type);
}

}  // namespace

const Converter& NewScalarConverter(Environment& environment, TypeBinding& type) {
  // In the order of TypeKind, from Boolean on.
  static constexpr std::array kMakers = {New<bool>,    New<uint16_t>, New<int8_t>,   New<uint8_t>,
                                         New<int16_t>, New<uint16_t>, New<int32_t>,  New<uint32_t>,
                                         New<int64_t>, New<uint64_t>, New<intptr_t>, New<uintptr_t>,
                                         New<float>,   New<double>};
  if (IsPointer(type.kind)) return New<void*>(environment, type);
  const auto storage = static_cast<size_t>(type.record->storage());
  return kMakers.at(storage - static_cast<size_t>(TypeKind::Boolean))(environment, type);
}

}  // namespace zmeta::lua
