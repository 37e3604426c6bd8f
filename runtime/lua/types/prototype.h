// A table of which many slightly different copies are needed, such as a type's metatables.
#pragma once

#include <array>

#include "runtime/lua/state/stack.h"

namespace zmeta::lua {

// `Key` is an enum of the keys whose values differ, and ends with kCount.
template <typename Key>
class Prototype {
 public:
  static constexpr size_t kCount = static_cast<size_t>(Key::kCount);

  // Lua finds a key soonest if it was stored first, so the names are stored in this order. Then
  // `add_shared()` adds the other `shared_count` entries to the table on top of the stack.
  template <typename AddShared>
  void PushCopy(lua_State* L, const std::array<const char*, kCount>& names, int shared_count,
                AddShared add_shared) {
    table_.PushOnce(L, [&] {
      lua_createtable(L, 0, static_cast<int>(kCount) + shared_count);
      for (size_t i = 0; i < kCount; ++i) {
        keys_[i].PushOnce(L, [&] { lua_pushstring(L, names[i]); });
        vm::PushBoolean(L, false);
        lua_rawset(L, -3);
      }
      add_shared();
    });
    vm::Pop(L);
    vm::PushCopyOf(L, table_.slot());
  }

  // Pops a value, and stores it in the copy below. Each key must get one, though it may be nil.
  void Set(lua_State* L, Key key) const {
    vm::RawTable(vm::At(L, -2)).Set(L, keys_[static_cast<size_t>(key)].slot(), vm::At(L, -1));
    vm::Pop(L);
  }

 private:
  Anchor table_;
  std::array<Anchor, kCount> keys_;
};

}  // namespace zmeta::lua
