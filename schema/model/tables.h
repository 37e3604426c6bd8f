// Where a TypeSystem and its users remember facts about types and members.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace zmeta {

// Memory for what lives as long as its TypeSystem. Nothing in it moves, and no destructor runs.
class Arena {
 public:
  template <typename T, typename... Arguments>
  T& New(Arguments&&... arguments) {
    return *new (Allocate<T>(1)) T{std::forward<Arguments>(arguments)...};
  }

  template <typename T>
  std::span<T> NewArray(size_t count) {
    T* first = Allocate<T>(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  template <typename Range>
  auto Copy(const Range& range) {
    const auto copy = NewArray<typename Range::value_type>(range.size());
    std::copy(range.begin(), range.end(), copy.begin());
    return copy;
  }

 private:
  using Word = uint64_t;
  static constexpr size_t kBlockWords = 2048;

  template <typename T>
  T* Allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignof(Word));
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
    const size_t words = (count * sizeof(T) + sizeof(Word) - 1) / sizeof(Word);
    if (words > free_.size()) {
      const size_t size = std::max(words, kBlockWords);
      std::unique_ptr<Word[]> block(new Word[size]);
      blocks_.push_back(std::move(block));
      free_ = {blocks_.back().get(), size};
    }
    Word* start = free_.data();
    free_ = free_.subspan(words);
    return reinterpret_cast<T*>(start);
  }

  std::vector<std::unique_ptr<Word[]>> blocks_;
  std::span<Word> free_;
};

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
