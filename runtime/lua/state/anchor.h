// Lua values that zmeta keeps for the life of the state.
#pragma once

#include "runtime/lua/vm/raw_table.h"

namespace zmeta::lua {

// The table that keeps them all alive. The registry keeps that.
class Anchors {
 public:
  void Install(lua_State* L);
  // Returns the value's key in the table.
  uint32_t Add(lua_State* L, vm::Slot value);
  vm::RawTable table() const { return vm::RawTable(table_.slot()); }

 private:
  vm::Copy table_;
  uint32_t count_ = 0;
  uint32_t capacity_ = 0;
};

class Anchor {
 public:
  explicit operator bool() const { return key_ != 0; }

  vm::Slot slot() const { return value_.slot(); }
  vm::RawTable table() const { return vm::RawTable(slot()); }
  void Push(lua_State* L) const { vm::Push(L, slot()); }

  // Pops the value, which replaces any earlier one.
  void Set(lua_State* L);

  // Pushes the value. The first time, `make()` must push it. A finalizer that runs during `make()`
  // may have set the value by then, and that one is kept.
  template <typename Make>
  void PushOnce(lua_State* L, Make make) {
    if (!*this) [[unlikely]] {
      make();
      *this ? vm::Pop(L) : Set(L);
    }
    Push(L);
  }
  void PushTable(lua_State* L, int room_for_keys = 0) {
    PushOnce(L, [=] { lua_createtable(L, 0, room_for_keys); });
  }

 private:
  vm::Copy value_;
  uint32_t key_ = 0;
};

}  // namespace zmeta::lua
