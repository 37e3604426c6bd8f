// Where a TypeSystem and its users remember facts about types and members.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "platform/reserved_memory.h"
#include "schema/model/arena.h"

namespace zmeta {

// A pointer for each Type or Member, found by its `id`. This is how a layer above the model keeps
// its own data about them, without a field in the model. It calls no allocator.
template <typename Key, typename Value>
class SideTable {
 public:
  // Null until set.
  Value* Find(const Key& key) const { return key.id < used_ ? values()[key.id] : nullptr; }

  Value* Set(const Key& key, Value* value) {
    if (key.id >= used_) Extend(size_t{key.id} + 1);
    return values()[key.id] = value;
  }

 private:
  // Windows reserves address space in steps of this size.
  static constexpr size_t kLeastSize = size_t{64} << 10;

  Value** values() const { return reinterpret_cast<Value**>(memory_.data()); }

  void Extend(size_t count) {
    if (count * sizeof(void*) > memory_.size()) {
      ReservedMemory larger(std::max(kLeastSize, 4 * count * sizeof(void*)));
      std::copy_n(values(), used_, reinterpret_cast<Value**>(larger.data()));
      memory_ = std::move(larger);
    }
    used_ = count;
  }

  ReservedMemory memory_;
  // Find reads no further, because a page that is read before it is written faults twice.
  size_t used_ = 0;
};

// Folds a word into a hash. The upper half of the product depends on every bit in which nearby
// addresses differ.
constexpr uint32_t MixHash(uint32_t hash, uintptr_t word) {
  return static_cast<uint32_t>((uint64_t{word} + hash) * 0x9E3779B97F4A7C15 >> 32);
}
inline uint32_t MixHash(uint32_t hash, const void* address) {
  return MixHash(hash, reinterpret_cast<uintptr_t>(address));
}

// A hash table in an Arena, of items that hold their own keys. They never move or leave it.
template <typename Item>
class ArenaSet {
 public:
  explicit ArenaSet(Arena& arena) : arena_(arena) {}
  ArenaSet(const ArenaSet&) = delete;
  ArenaSet& operator=(const ArenaSet&) = delete;

  // The item of that hash for which `matches(const Item&)` holds, or null.
  template <typename Matches>
  Item* Find(uint32_t hash, Matches matches) const {
    for (Node* node = chains_[hash & mask_]; node != nullptr; node = node->next) {
      if (node->hash == hash && matches(node->item)) return &node->item;
    }
    return nullptr;
  }

  Item& Add(uint32_t hash, const Item& item) {
    if (count_ >= 2 * mask_) Grow();
    Node& node = arena_.New<Node>(nullptr, hash, item);
    Link(node);
    ++count_;
    return node.item;
  }

 private:
  struct Node {
    Node* next;
    uint32_t hash;
    Item item;
  };

  void Link(Node& node) { node.next = std::exchange(chains_[node.hash & mask_], &node); }

  // The old chains stay in the arena. Growing fourfold keeps them to a third of the new ones.
  void Grow() {
    const std::span<Node*> old(chains_, mask_ + 1);
    const size_t size = std::max<size_t>(16, 4 * old.size());
    chains_ = arena_.NewArray<Node*>(size).data();
    mask_ = size - 1;
    for (Node* node : old) {
      while (node != nullptr) Link(*std::exchange(node, node->next));
    }
  }

  Arena& arena_;
  Node* empty_chain_ = nullptr;
  Node** chains_ = &empty_chain_;
  size_t mask_ = 0;
  size_t count_ = 0;
};

// A hash map in an Arena. A key is anything that std::hash takes, or a std::pair of such things.
// Its values never move.
template <typename Key, typename Value>
class ArenaMap {
 public:
  explicit ArenaMap(Arena& arena) : entries_(arena) {}

  // Null until set.
  Value* Find(const Key& key) const {
    Entry* entry = entries_.Find(Mix(0, key), [&](const Entry& other) { return other.key == key; });
    return entry ? &entry->value : nullptr;
  }

  Value& Set(const Key& key, const Value& value) {
    if (Value* known = Find(key)) return *known = value;
    return entries_.Add(Mix(0, key), {key, value}).value;
  }

 private:
  struct Entry {
    Key key;
    Value value;
  };

  template <typename Part>
  static uint32_t Mix(uint32_t hash, const Part& part) {
    return MixHash(hash, std::hash<Part>()(part));
  }
  template <typename First, typename Second>
  static uint32_t Mix(uint32_t hash, const std::pair<First, Second>& pair) {
    return Mix(Mix(hash, pair.first), pair.second);
  }

  ArenaSet<Entry> entries_;
};

}  // namespace zmeta
