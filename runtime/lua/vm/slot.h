// Lua's values, read and pushed in place. Each function here is a few inlined instructions, where
// Lua's own API would make a call and decode an index.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/lua/vm/private_headers.h"

namespace zmeta::lua::vm {

// A light userdata has room for 64 bits, all of which Lua copies, so it can hold a serial number
// that is no address. Where a pointer has 32 bits, Lua compares only the lower half, and writing a
// pointer leaves the upper half as it was. Mixing the halves keeps such a leftover from reading as
// a number near the one that it came from. Mixing them again gives the number back.
constexpr uint64_t MixHalves(uint64_t bits) {
  return sizeof(void*) == sizeof bits ? bits : bits ^ bits << 32;
}

// The place of a value: on a stack, in a table, or among a function's constants. It is good until
// that stack or table can next change, so until Lua next runs a script or a step of its collector.
class Slot {
 public:
  explicit Slot(const TValue* value) : value_(value) {}
  static Slot Nil() {
    static constexpr TValue kNil{{nullptr}, LUA_VNIL};
    return Slot(&kNil);
  }

  int type() const { return ttype(value_); }
  bool is_nil() const { return ttisnil(value_); }
  bool is_integer() const { return ttisinteger(value_); }
  bool is_float() const { return ttisfloat(value_); }
  bool is_string() const { return ttisstring(value_); }
  // Lua keeps one copy of each such string, so its identity() stands for its text.
  bool is_short_string() const { return ttisshrstring(value_); }
  bool is_table() const { return ttistable(value_); }
  bool is_function() const { return ttisfunction(value_); }
  bool is_userdata() const { return ttisfulluserdata(value_); }
  bool is_pointer() const { return ttislightuserdata(value_); }
  // Whether `if` takes it for true.
  bool is_true() const { return !l_isfalse(value_); }

  // Each of these needs a value of its kind.
  lua_Integer integer() const { return ivalue(value_); }
  lua_Number floating() const { return fltvalue(value_); }
  std::string_view text() const { return {getstr(tsvalue(value_)), tsslen(tsvalue(value_))}; }
  uint32_t short_string_hash() const { return tsvalue(value_)->hash; }
  void* pointer() const { return pvalue(value_); }
  // Of a light userdata: what Copy::Serial was given. For a pointer it means nothing.
  uint64_t serial() const { return MixHalves(static_cast<uint64_t>(val_(value_).i)); }
  // How many parameters a function names.
  uint32_t parameter_count() const {
    return ttisLclosure(value_) ? clLvalue(value_)->p->numparams : 0;
  }
  // Of a string, a table, a function or a userdata: the same for as long as the value lives.
  const void* identity() const { return val_(value_).p; }

  // False unless it is an integer, or a float that equals one.
  bool ToInteger(lua_Integer& number) const {
    if (is_integer()) [[likely]] {
      number = integer();
      return true;
    }
    if (!is_float()) return false;
    constexpr auto kLimit = -static_cast<lua_Number>(LUA_MININTEGER);
    if (!(floating() >= -kLimit && floating() < kLimit)) return false;
    number = static_cast<lua_Integer>(floating());
    return static_cast<lua_Number>(number) == floating();
  }

  // For this folder.
  const TValue* raw() const { return value_; }

 private:
  const TValue* value_;
};

// A copy of a value, which does not keep that value alive.
class Copy {
 public:
  Copy() = default;
  explicit Copy(Slot value) : value_(*value.raw()) {}
  static Copy Boolean(bool value) { return {{nullptr}, value ? LUA_VTRUE : LUA_VFALSE}; }
  static Copy Integer(lua_Integer value) { return {{.i = value}, LUA_VNUMINT}; }
  static Copy Float(lua_Number value) { return {{.n = value}, LUA_VNUMFLT}; }
  static Copy Pointer(void* value) { return {{.p = value}, LUA_VLIGHTUSERDATA}; }
  static Copy Serial(uint64_t number) {
    return {{.i = static_cast<lua_Integer>(MixHalves(number))}, LUA_VLIGHTUSERDATA};
  }

  Slot slot() const { return Slot(&value_); }

 private:
  Copy(Value value, int tag) : value_{value, static_cast<lu_byte>(tag)} {}

  TValue value_{{nullptr}, LUA_VNIL};
};

// As lua_gettop.
inline int Count(lua_State* L) { return static_cast<int>(L->top.p - L->ci->func.p) - 1; }

// The index must be positive, and at most Count.
inline Slot Within(lua_State* L, int index) { return Slot(s2v(L->ci->func.p + index)); }

// For any index but a pseudo-index. Above the top it gives nil.
inline Slot At(lua_State* L, int index) {
  const StackValue* place = (index > 0 ? L->ci->func.p : L->top.p) + index;
  return place < L->top.p ? Slot(s2v(place)) : Slot::Nil();
}

// Of the running C closure, counted from 1.
inline Slot Upvalue(lua_State* L, int number) {
  return Slot(&clCvalue(s2v(L->ci->func.p))->upvalue[number - 1]);
}

// Pops a C closure, and runs it in the place of the running one, with the same arguments.
inline int RunInstead(lua_State* L) {
  --L->top.p;
  setobjs2s(L, L->ci->func.p, L->top.p);
  return clCvalue(s2v(L->ci->func.p))->f(L);
}

// As with Lua's API, the caller must have made room on the stack.

inline void Push(lua_State* L, Slot value) { setobj2s(L, L->top.p++, value.raw()); }
inline void PushNil(lua_State* L) { Push(L, Slot::Nil()); }
inline void PushBoolean(lua_State* L, bool value) { Push(L, Copy::Boolean(value).slot()); }
inline void PushInteger(lua_State* L, lua_Integer value) { Push(L, Copy::Integer(value).slot()); }
inline void PushPointer(lua_State* L, void* value) { Push(L, Copy::Pointer(value).slot()); }

// None of the values may be one to be closed.
inline void Pop(lua_State* L, int count = 1) { L->top.p -= count; }

}  // namespace zmeta::lua::vm
