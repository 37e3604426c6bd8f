// Lua values that are found again by a key for as long as a script can reach them.
//
// A table with weak values would not do. Lua clears such a value before it runs the finalizers that
// can still reach it, so a second value would be made for the same key. Nor does a table shrink as
// it empties. So the values are the weak keys of a table, which Lua clears only when they are gone
// for good, and a map leads from each key to a value's address. After each collection, the map
// loses the dead, and a table that is mostly empty is replaced.
#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "runtime/lua/state/anchor.h"
#include "runtime/lua/state/guard.h"

namespace zmeta::lua {

// It is a feature of an Environment. Its values are tables or userdata.
template <typename Key>
class WeakValues {
 public:
  // Pushes the key's value. If none is alive, `make()` must push a new one.
  template <typename KeyView, typename Make>
  void Push(lua_State* L, const KeyView& key, Make make) {
    if (PushKnown(L, key)) return;
    living_.PushOnce(L, [L] { PushWeakTable(L); });
    vm::Pop(L);
    SweepAfterNextCollection(L);
    make();
    // A finalizer that ran in the meantime may have asked for the same key.
    if (PushKnown(L, key)) return lua_replace(L, -2);
    const Entry entry{vm::Copy(vm::At(L, -1)), vm::Copy::Integer(++last_serial_)};
    living_.table().Set(L, entry.value.slot(), entry.serial.slot());
    entries_.insert_or_assign(Key(key), entry);
    most_entries_ = std::max(most_entries_, entries_.size());
  }

  // For a value that its owner now keeps in some other way.
  template <typename KeyView>
  void Forget(const KeyView& key) {
    if (const auto found = entries_.find(key); found != entries_.end()) entries_.erase(found);
  }

 private:
  // So few entries are not worth a finalizer at each collection.
  static constexpr size_t kFewEntries = 64;

  // The serial number tells a value from a later one at the same address.
  struct Entry {
    vm::Copy value;
    vm::Copy serial;
  };

  static void PushWeakTable(lua_State* L) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
  }

  // The value may have been freed, but looking it up uses only its address.
  bool IsAlive(const Entry& entry) const {
    const vm::Slot serial = living_.table()[entry.value.slot()];
    return serial.is_integer() && serial.integer() == entry.serial.slot().integer();
  }

  template <typename KeyView>
  bool PushKnown(lua_State* L, const KeyView& key) const {
    const auto found = entries_.find(key);
    if (found == entries_.end() || !IsAlive(found->second)) return false;
    vm::Push(L, found->second.value.slot());
    return true;
  }

  // It leaves behind a table whose finalizer sweeps.
  void SweepAfterNextCollection(lua_State* L) {
    if (is_sweep_due_ || entries_.size() <= kFewEntries) return;
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    SetClosure<Sweep>(L, "__gc", *this);
    lua_setmetatable(L, -2);
    vm::Pop(L);
    is_sweep_due_ = true;
  }

  static int Sweep(lua_State* L, WeakValues& self) {
    self.is_sweep_due_ = false;
    std::erase_if(self.entries_, [&](const auto& entry) { return !self.IsAlive(entry.second); });
    if (self.entries_.size() < self.most_entries_ / 4) self.ReplaceTable(L);
    self.SweepAfterNextCollection(L);
    return 0;
  }

  void ReplaceTable(lua_State* L) {
    PushWeakTable(L);
    const vm::RawTable smaller(vm::At(L, -1));
    for (const auto& [key, entry] : entries_) {
      // Lua collects even inside a finalizer if memory runs out, so the stack holds the value.
      if (!IsAlive(entry)) continue;
      vm::Push(L, entry.value.slot());
      smaller.Set(L, entry.value.slot(), entry.serial.slot());
      vm::Pop(L);
    }
    living_.Set(L);
    most_entries_ = entries_.size();
  }

  std::map<Key, Entry, std::less<>> entries_;
  Anchor living_;  // A table from each value, as a weak key, to its serial number.
  lua_Integer last_serial_ = 0;
  size_t most_entries_ = 0;  // Since that table was made.
  bool is_sweep_due_ = false;
};

}  // namespace zmeta::lua
