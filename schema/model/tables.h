// The two kinds of table in which facts about types and members are remembered.
#pragma once

#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace zmeta {

// A pointer for each Type or Member, found by its `id`. This is how a layer above the model keeps
// its own data about them, without a field in the model.
template <typename Key, typename Value>
class SideTable {
 public:
  // Null until set.
  Value* Find(const Key& key) const { return key.id < values_.size() ? values_[key.id] : nullptr; }

  Value* Set(const Key& key, Value* value) {
    if (key.id >= values_.size()) values_.resize(key.id + 1);
    return values_[key.id] = value;
  }

  // Setting an id below `count` then calls no allocator.
  void Reserve(size_t count) { values_.reserve(count); }

 private:
  std::vector<Value*> values_;
};

struct PairHash {
  template <typename First, typename Second>
  size_t operator()(const std::pair<First, Second>& pair) const noexcept {
    constexpr size_t kOddMultiplier = 0x9E3779B1;
    return std::hash<First>()(pair.first) * kOddMultiplier + std::hash<Second>()(pair.second);
  }
};

// A hash map with two keys. Its values never move.
template <typename First, typename Second, typename Value>
using PairMap = std::unordered_map<std::pair<First, Second>, Value, PairHash>;

}  // namespace zmeta
