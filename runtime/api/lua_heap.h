// The allocator of the Lua states that zmeta makes. Each struct and object that reaches a script is
// a small block, and Lua frees those by the thousand, which is malloc's slow case in a process with
// threads. A state has one thread, so here they come from pages of equal blocks, with no locking.
#pragma once

#include <array>
#include <cstddef>

namespace zmeta {

class LuaHeap {
 public:
  LuaHeap() = default;
  LuaHeap(const LuaHeap&) = delete;
  LuaHeap& operator=(const LuaHeap&) = delete;
  // Every block must have been freed.
  ~LuaHeap();

  // A lua_Alloc, whose first argument is the heap.
  static void* Reallocate(void* heap, void* block, size_t old_size, size_t new_size) noexcept;

 private:
  struct Page;

  // A block follows the address of its page, and is aligned as malloc's are.
  static constexpr size_t kAlignment = 16;
  static constexpr size_t kSizeClasses = 8;
  static constexpr size_t SizeClassOf(size_t size) {
    return (size + sizeof(void*) - 1) / kAlignment;
  }

  void* Allocate(size_t size);
  void Free(void* block, size_t size);
  void* Resize(void* block, size_t old_size, size_t new_size);
  Page* AddPage(size_t size_class);

  // Lists of the pages that have a free block. Only the first of one may be wholly free.
  std::array<Page*, kSizeClasses> roomy_{};
};

}  // namespace zmeta
