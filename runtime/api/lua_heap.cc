#include "runtime/api/lua_heap.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "runtime/host/object_layout.h"

namespace zmeta {

using host::Load;
using host::Store;

struct LuaHeap::Page {
  // Small, so that a few survivors keep little else from going back to malloc.
  static constexpr size_t kSize = 4096;

  static void* PlaceOfAddress(void* block) { return static_cast<void**>(block) - 1; }

  void JoinAfter(Page*& link) {
    next = link;
    linked_from = &link;
    if (next != nullptr) next->linked_from = &next;
    link = this;
  }

  void Leave() const {
    *linked_from = next;
    if (next != nullptr) next->linked_from = linked_from;
  }

  void* first_free = nullptr;  // Each free block holds the address of the next.
  size_t blocks_in_use = 0;
  Page* next = nullptr;
  Page** linked_from = nullptr;
};

LuaHeap::~LuaHeap() {
  for (Page* page : roomy_) {
    while (page != nullptr) std::free(std::exchange(page, page->next));
  }
}

[[gnu::noinline]] LuaHeap::Page* LuaHeap::AddPage(size_t size_class) {
  auto* bytes = static_cast<std::byte*>(std::malloc(Page::kSize));
  if (bytes == nullptr) return nullptr;
  auto* page = new (bytes) Page;
  const size_t stride = (size_class + 1) * kAlignment;
  void* link = &page->first_free;
  for (size_t offset = sizeof(Page) + kAlignment; offset + stride <= Page::kSize;
       offset += stride) {
    Store(Page::PlaceOfAddress(bytes + offset), page);
    Store(std::exchange(link, bytes + offset), bytes + offset);
  }
  Store<void*>(link, nullptr);
  page->JoinAfter(roomy_[size_class]);
  return page;
}

inline void* LuaHeap::Allocate(size_t size) {
  const size_t size_class = SizeClassOf(size);
  if (size_class >= kSizeClasses) return std::malloc(size);
  Page* page = roomy_[size_class];
  if (page == nullptr && (page = AddPage(size_class)) == nullptr) return nullptr;
  void* block = page->first_free;
  page->first_free = Load<void*>(block);
  ++page->blocks_in_use;
  if (page->first_free == nullptr) page->Leave();
  return block;
}

inline void LuaHeap::Free(void* block, size_t size) {
  const size_t size_class = SizeClassOf(size);
  if (size_class >= kSizeClasses) return std::free(block);
  auto* page = Load<Page*>(Page::PlaceOfAddress(block));
  Page*& first = roomy_[size_class];
  if (page->first_free == nullptr) page->JoinAfter(first == nullptr ? first : first->next);
  Store(block, std::exchange(page->first_free, block));
  if (--page->blocks_in_use == 0 && page != first) {
    page->Leave();
    std::free(page);
  }
}

[[gnu::noinline]] void* LuaHeap::Resize(void* block, size_t old_size, size_t new_size) {
  if (SizeClassOf(std::min(old_size, new_size)) >= kSizeClasses)
    return std::realloc(block, new_size);
  void* moved = Allocate(new_size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, block, std::min(old_size, new_size));
  Free(block, old_size);
  return moved;
}

void* LuaHeap::Reallocate(void* heap, void* block, size_t old_size, size_t new_size) noexcept {
  LuaHeap& self = *static_cast<LuaHeap*>(heap);
  if (block == nullptr) return new_size == 0 ? nullptr : self.Allocate(new_size);
  if (new_size != 0) return self.Resize(block, old_size, new_size);
  self.Free(block, old_size);
  return nullptr;
}

}  // namespace zmeta
