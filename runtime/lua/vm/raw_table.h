// A Lua table, used without its metamethods. Nothing here runs a script or a step of the collector.
#pragma once

#include <algorithm>
#include <climits>
#include <optional>

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// It does not keep the table alive.
class RawTable {
 public:
  explicit RawTable(Slot table) : table_(hvalue(table.raw())) {}

  // Each gives nil for a key that is absent.
  Slot operator[](Slot key) const {
    return key.is_short_string() ? Found(AtName(key).raw()) : Found(luaH_get(table_, key.raw()));
  }
  Slot operator[](lua_Integer key) const {
    const bool is_in_array = static_cast<lua_Unsigned>(key) - 1 < table_->alimit;
    return Found(is_in_array ? &table_->array[key - 1] : luaH_getint(table_, key));
  }
  // Only a short string is found. A nil from here must not be pushed.
  [[gnu::always_inline]] Slot AtName(Slot key) const {
    const TValue* value =
        key.is_short_string() ? luaH_findname(table_, tsvalue(key.raw())) : nullptr;
    return value ? Slot(value) : Slot::Nil();
  }

  // These two raise if the table has to grow and there is no memory.
  void Set(lua_State* L, lua_Integer key, Slot value) const {
    TValue copy = *value.raw();
    if (static_cast<lua_Unsigned>(key) - 1 < table_->alimit) {
      setobj2t(L, &table_->array[key - 1], &copy);
    } else {
      luaH_setint(L, table_, key, &copy);
    }
    luaC_barrierback(L, obj2gco(table_), &copy);
  }

  // The key must be neither nil nor NaN.
  void Set(lua_State* L, Slot key, Slot value) const {
    const TValue key_copy = *key.raw();
    TValue copy = *value.raw();
    if (const Slot known = AtName(key); !known.is_nil()) {
      setobj2t(L, const_cast<TValue*>(known.raw()), &copy);
    } else {
      luaH_set(L, table_, &key_copy, &copy);
    }
    invalidateTMcache(table_);
    luaC_barrierback(L, obj2gco(table_), &copy);
  }

  // Makes room for the keys 1 to `size` at once.
  void Reserve(lua_State* L, uint32_t size) const { luaH_resizearray(L, table_, size); }

  // The n of a table that has the keys 1 to n and no others.
  std::optional<size_t> SequenceLength() const {
    const size_t array_size = luaH_realasize(table_);
    size_t length = 0;
    size_t last = 0;
    for (size_t i = 0; i < array_size; ++i) {
      if (isempty(&table_->array[i])) continue;
      ++length;
      last = i + 1;
    }
    for (int i = 0; i < allocsizenode(table_); ++i) {
      const Node* node = gnode(table_, i);
      if (isempty(gval(node))) continue;
      if (!keyisinteger(node) || keyival(node) < 1 || keyival(node) > INT_MAX) return std::nullopt;
      ++length;
      last = std::max(last, static_cast<size_t>(keyival(node)));
    }
    return last == length ? std::optional(length) : std::nullopt;
  }

 private:
  // Inside a table, Lua marks an absent value with a variant of nil that must not leave it.
  static Slot Found(const TValue* value) { return isempty(value) ? Slot::Nil() : Slot(value); }

  Table* table_;
};

// Pushes a copy of a table that has only string keys, without its metatable. Copying the hash part
// whole is several times quicker than setting each key. It may run finalizers.
inline void PushCopyOf(lua_State* L, Slot original) {
  const Table* from = hvalue(original.raw());
  Table* copy = luaH_new(L);
  sethvalue2s(L, L->top.p++, copy);
  Node* nodes = luaM_newvector(L, sizenode(from), Node);
  std::copy_n(from->node, sizenode(from), nodes);
  copy->node = nodes;
  copy->lsizenode = from->lsizenode;
  copy->lastfree = nodes + (from->lastfree - from->node);
  invalidateTMcache(copy);
  // A collection for want of memory may have made the copy old.
  if (isblack(copy)) luaC_barrierback_(L, obj2gco(copy));
  luaC_checkGC(L);
}

// Pushes `table[key]`, for two places on the stack. Unlike the rest, this applies metamethods.
inline void PushIndexed(lua_State* L, int table, int key) {
  const Slot raw =
      Within(L, table).is_table() ? RawTable(Within(L, table))[Within(L, key)] : Slot::Nil();
  if (!raw.is_nil()) return Push(L, raw);
  Push(L, Within(L, key));
  lua_gettable(L, table);
}

}  // namespace zmeta::lua::vm
