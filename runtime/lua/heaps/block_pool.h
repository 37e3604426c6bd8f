// The allocator of the Lua states that zmeta makes. Most of Lua's blocks are small, and Lua tells
// the size of each block that it frees, so these need no header and no lock.
//
// A page holds blocks of one size, and is found by rounding a block's address down. Pages are cut
// from segments. An empty page can serve any size, and an empty segment goes back to malloc.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace zmeta::lua {

class BlockPool {
 public:
  static constexpr size_t kLargestBlock = 256;

  BlockPool() = default;
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;
  // Every block must have been freed.
  ~BlockPool();

  // A lua_Alloc, whose context is the pool.
  static void* Reallocate(void* pool, void* block, size_t old_size, size_t size);

 private:
  static constexpr size_t kGrain = 16;

  struct Page;
  // A doubly linked list of pages.
  struct Pages {
    void Add(Page& page);
    void Remove(Page& page);
    Page* first = nullptr;
  };

  Pages& PagesWithRoom(size_t size) { return with_room_[(size - 1) / kGrain]; }
  void* Allocate(size_t size);
  void* AllocateFromNextPage(size_t size);
  void* Resize(void* block, size_t old_size, size_t size);
  void Free(void* block, size_t size);
  void Refile(Page& page, size_t size);
  Page* TakeEmptyPage();
  void GiveUp(Page& page);

  std::array<Pages, kLargestBlock / kGrain> with_room_{};
  Pages empty_;
  Page* newest_segment_ = nullptr;
};

}  // namespace zmeta::lua
