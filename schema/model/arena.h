// Memory for what lives as long as its TypeSystem.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "platform/reserved_memory.h"

namespace zmeta {

// Nothing in it moves, and no destructor runs. It calls no allocator: it takes address space from
// the system a block at a time, and only the pages that have been used cost memory.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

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
    using T = typename Range::value_type;
    T* first = Allocate<T>(range.size());
    std::uninitialized_copy(range.begin(), range.end(), first);
    return std::span<T>(first, range.size());
  }

  size_t bytes_used() const { return bytes_reserved_ - free_.size(); }

 private:
  static constexpr size_t kAlignment = 8;

  template <typename T>
  T* Allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    constexpr size_t kSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
    if (count > SIZE_MAX / 2 / kSize) throw std::bad_alloc();
    return static_cast<T*>(AllocateBytes(count * kSize));
  }
  void* AllocateBytes(size_t size);
  void AddBlock(size_t room);

  // Each block starts with the ReservedMemory of the one before it.
  ReservedMemory newest_;
  std::span<std::byte> free_;
  size_t bytes_reserved_ = 0;
};

}  // namespace zmeta
