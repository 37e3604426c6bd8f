// A hash map from addresses, for what a warm call has to remember about classes.
#pragma once

#include <cstdint>
#include <span>

#include "schema/model/tables.h"

namespace zmeta::lua {

inline uint32_t HashOfAddress(const void* address) {
  constexpr uint64_t kFibonacci = 0x9E3779B97F4A7C15;
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address) * kFibonacci >> 32);
}

// It lies in the arena, so it needs no destructor. Nothing is ever removed.
template <typename Key, typename Value>
class AddressMap {
 public:
  // Null if absent. Good until the next Set.
  const Value* Find(const Key* key) const {
    if (entries_.empty()) return nullptr;
    const Entry& entry = PlaceOf(key);
    return entry.key != nullptr ? &entry.value : nullptr;
  }

  const Value& Set(Arena& arena, const Key* key, Value value) {
    if (2 * count_ >= entries_.size()) {
      const std::span<Entry> old = entries_;
      entries_ = arena.NewArray<Entry>(std::max<size_t>(2 * old.size(), 2));
      for (const Entry& entry : old) {
        if (entry.key != nullptr) PlaceOf(entry.key) = entry;
      }
    }
    Entry& entry = PlaceOf(key);
    if (entry.key == nullptr) ++count_;
    entry = {key, value};
    return entry.value;
  }

 private:
  struct Entry {
    const Key* key;
    Value value;
  };

  // At most half of the entries are in use, so the search ends.
  Entry& PlaceOf(const Key* key) const {
    for (size_t place = HashOfAddress(key);; ++place) {
      Entry& entry = entries_[place & (entries_.size() - 1)];
      if (entry.key == key || entry.key == nullptr) return entry;
    }
  }

  std::span<Entry> entries_;
  size_t count_ = 0;
};

}  // namespace zmeta::lua
