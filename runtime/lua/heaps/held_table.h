// Keeps alive the Lua values that C# holds.
//
// C# knows such a value by an id, which it keeps in a host::Holder. We watch the holder through a
// weak root, so it needs no finalizer. The entries are swept a few at a time, and the value of a
// dead holder is let go.
//
// An id is the state's serial, a generation and an index, and none is ever used twice.
#pragma once

#include <vector>

#include "runtime/lua/state/instance.h"
#include "runtime/lua/vm/raw_table.h"
#include "runtime/lua/vm/site.h"

namespace zmeta::lua {

struct CallbackType;

// Nothing here runs a script, and only Install and Add can fail.
class HeldTable {
 public:
  using Id = uint64_t;
  static constexpr uint32_t kNone = UINT32_MAX;

  explicit HeldTable(Environment& environment);
  HeldTable(const HeldTable&) = delete;
  HeldTable& operator=(const HeldTable&) = delete;
  ~HeldTable();

  void Install(lua_State* L);

  // With a null `holder`, only Release lets go of the value. A function has a `callback` if a
  // delegate of that type holds it.
  Id Add(lua_State* L, vm::Slot value, const vm::Site& site, Handle holder,
         const CallbackType* callback);
  void Release(lua_State* L, uint32_t index);
  // The entry gets another holder, or none.
  void SetHolder(uint32_t index, Handle holder);
  // Looks at that many more entries, round and round.
  void Sweep(lua_State* L, uint32_t turns);

  uint32_t serial() const { return serial_; }
  static uint32_t SerialOf(Id id) { return static_cast<uint32_t>(id >> kSerialShift); }
  static uint32_t IndexOf(Id id) { return static_cast<uint32_t>(id) & kMaxIndex; }
  bool Holds(Id id) const { return IndexOf(id) < size_ && entries_[IndexOf(id)].id == id; }
  uint32_t FindCallback(vm::Slot function, const CallbackType& type) const;

  // How many entries there are, how many are in use, and how many of those hold coroutines.
  uint32_t size() const { return size_; }
  uint32_t count() const { return count_; }
  uint32_t coroutine_count() const { return coroutine_count_; }

  // Nil for a free entry.
  vm::Slot ValueAt(uint32_t index) const { return entries_[index].value.slot(); }
  const CallbackType* CallbackAt(uint32_t index) const { return entries_[index].callback; }
  vm::Site SiteAt(uint32_t index) const;
  bool HasHolder(uint32_t index) const { return entries_[index].holder != 0; }
  // The result is null once the holder is dead.
  void ReadHolder(uint32_t index, Object** result) const {
    host_.ReadRoot(entries_[index].holder, result);
  }
  bool HasDeadHolder(uint32_t index) const;

 private:
  static constexpr int kIndexBits = 24;
  static constexpr int kSerialShift = 40;
  static constexpr uint32_t kMaxIndex = (1U << kIndexBits) - 1;

  // A free entry has this id, which C# cannot bring, since no entry has its index.
  static constexpr Id kNoId = kMaxIndex;

  struct Entry {
    Id id = kNoId;
    host::Root holder = 0;
    const CallbackType* callback = nullptr;
    vm::Copy value;
    uint32_t next = kNone;  // In a callback's bucket.
    int instruction = 0;    // Of its site.
  };

  void AddFreeEntry(lua_State* L);
  void Link(uint32_t index);
  size_t BucketOf(vm::Slot function) const;
  void Keep(lua_State* L, uint32_t index, vm::Slot value, vm::Slot code) const;

  host::Host& host_;
  uint32_t serial_;
  uint32_t size_ = 0;  // That of `entries_`, which is quicker to read here.
  std::vector<Entry> entries_;
  std::vector<Id> unused_ids_;     // The next id of each free entry.
  std::vector<uint32_t> buckets_;  // A power of two, and no fewer than the entries.
  vm::Copy root_;                  // A sequence with each entry's value and its site's code.
  uint32_t count_ = 0;
  uint32_t coroutine_count_ = 0;
  uint32_t next_to_sweep_ = 0;
};

}  // namespace zmeta::lua
