#include "runtime/lua/heaps/block_pool.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "runtime/host/object_layout.h"

namespace zmeta::lua {
namespace {

constexpr size_t kPageSize = 4096;
constexpr size_t kPagesInASegment = 16;

}  // namespace

// The page's blocks follow this header.
struct alignas(16) BlockPool::Page {
  static Page& Of(void* block) {
    const size_t offset = reinterpret_cast<uintptr_t>(block) % kPageSize;
    return *reinterpret_cast<Page*>(static_cast<std::byte*>(block) - offset);
  }
  std::byte* bytes() { return reinterpret_cast<std::byte*>(this); }
  Page* Later(size_t pages) { return reinterpret_cast<Page*>(bytes() + pages * kPageSize); }
  Page& segment() { return *reinterpret_cast<Page*>(bytes() - position * kPageSize); }

  void* Pop() {
    void* block = free_blocks;
    free_blocks = host::Load<void*>(block);
    ++blocks_in_use;
    return block;
  }
  void Push(void* block) {
    host::Store(block, free_blocks);
    free_blocks = block;
  }

  void* free_blocks;  // Each starts with the address of the next.
  uint16_t blocks_in_use;
  bool is_listed;    // A page that was found full is in no list until one of its blocks is freed.
  uint8_t position;  // In its segment.
  // The first page of a segment speaks for the segment.
  uint8_t pages_in_use;
  uint8_t pages_touched;
  void* memory;  // What malloc gave.

  Page* previous;
  Page* next;
};

void BlockPool::Pages::Add(Page& page) {
  page.is_listed = true;
  page.previous = nullptr;
  page.next = first;
  if (first != nullptr) first->previous = &page;
  first = &page;
}

void BlockPool::Pages::Remove(Page& page) {
  page.is_listed = false;
  (page.previous ? page.previous->next : first) = page.next;
  if (page.next != nullptr) page.next->previous = page.previous;
}

BlockPool::~BlockPool() {
  for (Pages& pages : with_room_) {
    while (Page* page = pages.first) {
      pages.Remove(*page);
      GiveUp(*page);
    }
  }
  if (newest_segment_ != nullptr) std::free(newest_segment_->memory);
}

inline void* BlockPool::Allocate(size_t size) {
  if (size > kLargestBlock) return std::malloc(size);
  Page* page = PagesWithRoom(size).first;
  return page != nullptr && page->free_blocks != nullptr ? page->Pop() : AllocateFromNextPage(size);
}

inline void BlockPool::Free(void* block, size_t size) {
  if (size > kLargestBlock) return std::free(block);
  Page& page = Page::Of(block);
  page.Push(block);
  if (--page.blocks_in_use == 0 || !page.is_listed) Refile(page, size);
}

void* BlockPool::Reallocate(void* pool, void* block, size_t old_size, size_t size) {
  BlockPool& self = *static_cast<BlockPool*>(pool);
  if (block == nullptr) return size == 0 ? nullptr : self.Allocate(size);
  if (size != 0) return self.Resize(block, old_size, size);
  self.Free(block, old_size);
  return nullptr;
}

[[gnu::noinline]] void* BlockPool::Resize(void* block, size_t old_size, size_t size) {
  if (std::min(old_size, size) > kLargestBlock) return std::realloc(block, size);
  void* moved = Allocate(size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, block, std::min(old_size, size));
  Free(block, old_size);
  return moved;
}

[[gnu::noinline]] void* BlockPool::AllocateFromNextPage(size_t size) {
  Pages& pages = PagesWithRoom(size);
  while (pages.first != nullptr && pages.first->free_blocks == nullptr) pages.Remove(*pages.first);
  if (pages.first != nullptr) return pages.first->Pop();

  Page* page = TakeEmptyPage();
  if (page == nullptr) return nullptr;
  ++page->segment().pages_in_use;
  page->free_blocks = nullptr;
  const size_t step = (size + kGrain - 1) / kGrain * kGrain;
  for (size_t end = kPageSize; end - sizeof(Page) >= step; end -= step) {
    page->Push(page->bytes() + end - step);
  }
  pages.Add(*page);
  return page->Pop();
}

// The first page of a list stays there even if it is empty, so that one block that comes and goes
// does not set up a page each time.
[[gnu::noinline]] void BlockPool::Refile(Page& page, size_t size) {
  Pages& pages = PagesWithRoom(size);
  if (!page.is_listed) {
    Page* displaced = pages.first;
    pages.Add(page);
    if (displaced != nullptr && displaced->blocks_in_use == 0) Refile(*displaced, size);
  } else if (&page != pages.first) {
    pages.Remove(page);
    GiveUp(page);
  }
}

BlockPool::Page* BlockPool::TakeEmptyPage() {
  if (Page* page = empty_.first) {
    empty_.Remove(*page);
    return page;
  }
  if (newest_segment_ == nullptr || newest_segment_->pages_touched == kPagesInASegment) {
    void* memory = std::malloc((kPagesInASegment + 1) * kPageSize);
    if (memory == nullptr) return nullptr;
    newest_segment_ = new (Page::Of(memory).Later(1)) Page{};
    newest_segment_->memory = memory;
    newest_segment_->pages_touched = 1;
    return newest_segment_;
  }
  Page* page = new (newest_segment_->Later(newest_segment_->pages_touched)) Page{};
  page->position = newest_segment_->pages_touched++;
  return page;
}

// The newest segment is kept, since it may have pages that were never touched.
void BlockPool::GiveUp(Page& page) {
  empty_.Add(page);
  Page& segment = page.segment();
  if (--segment.pages_in_use > 0 || &segment == newest_segment_) return;
  for (size_t i = 0; i < kPagesInASegment; ++i) empty_.Remove(*segment.Later(i));
  std::free(segment.memory);
}

}  // namespace zmeta::lua
