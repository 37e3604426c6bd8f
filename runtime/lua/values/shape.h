// A summary of a Lua value that is quick to take. Values of the same shape rank alike, so the
// choice of an overload can be remembered by the shapes of its arguments.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "runtime/lua/state/instance.h"

namespace zmeta::lua {

struct Shape {
  // False for a table, a handle or foreign userdata, which must be looked into.
  bool is_known() const { return kind != 0; }
  bool operator==(const Shape&) const = default;

  uintptr_t kind;        // An instance's class, or a number below any address.
  const TypeView* view;  // An instance of a private class is ranked by its view.
};

// Integers that the same C# types can hold get the same result, below 16.
inline uintptr_t RangeOf(lua_Integer number) {
  // It is indexed by the count of significant bits. C#'s types hold 7, 8, 15, 16, 31 or 32.
  static constexpr std::array<uint8_t, 34> kRanges = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 2,
                                                      2, 2, 2, 2, 3, 4, 4, 4, 4, 4, 4, 4,
                                                      4, 4, 4, 4, 4, 4, 4, 4, 5, 6};
  const auto magnitude = static_cast<uint64_t>(number < 0 ? ~number : number);
  const size_t bits = std::min<size_t>(std::bit_width(magnitude), kRanges.size() - 1);
  return kRanges[bits] + (number < 0 ? 8 : 0);
}

// How many parameters a function names; at most 255.
inline uint32_t CountParameters(lua_State* L, int function) {
  lua_Debug facts;
  lua_pushvalue(L, function);
  lua_getinfo(L, ">u", &facts);
  return facts.nparams;
}

inline Shape ShapeOf(const Environment& environment, lua_State* L, int index) {
  enum : uintptr_t { kOfLuaType = 1, kInteger = 16, kWholeFloat = 32, kFloat = 48, kFunction = 64 };
  switch (const int type = lua_type(L, index)) {
    case LUA_TNUMBER: {
      int is_whole = 0;
      const lua_Integer number = lua_tointegerx(L, index, &is_whole);
      if (is_whole == 0) return {kFloat, nullptr};
      return {(lua_isinteger(L, index) != 0 ? kInteger : kWholeFloat) + RangeOf(number), nullptr};
    }
    case LUA_TUSERDATA: {
      const Instance* instance = ToInstance(L, index, environment);
      if (instance == nullptr) return {};
      return {reinterpret_cast<uintptr_t>(instance->klass), instance->view};
    }
    case LUA_TFUNCTION:
      return {kFunction + CountParameters(L, index), nullptr};
    case LUA_TTABLE:
    case LUA_TLIGHTUSERDATA:
      return {};
    default:
      return {kOfLuaType + type, nullptr};
  }
}

}  // namespace zmeta::lua

template <>
struct std::hash<zmeta::lua::Shape> {
  size_t operator()(const zmeta::lua::Shape& shape) const noexcept { return shape.kind; }
};
