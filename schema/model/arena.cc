#include "schema/model/arena.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace zmeta {
namespace {

// AddressSanitizer knows no bounds inside a block unless it is told them.
#ifdef __SANITIZE_ADDRESS__
constexpr size_t kGapSize = 16;
void Forbid(const std::byte* start, size_t size) { __asan_poison_memory_region(start, size); }
void Allow(const std::byte* start, size_t size) { __asan_unpoison_memory_region(start, size); }
#else
constexpr size_t kGapSize = 0;
void Forbid(const std::byte* /*start*/, size_t /*size*/) {}
void Allow(const std::byte* /*start*/, size_t /*size*/) {}
#endif

// Enough for the first uses of some hundreds of types. Reserving much more ahead would strain a
// 32-bit address space, and on Windows the paging file.
constexpr size_t kArenaBlockSize = size_t{256} << 10;

}  // namespace

Arena::~Arena() {
  while (newest_.data() != nullptr) {
    Allow(newest_.data(), newest_.size());
    newest_ = std::move(*reinterpret_cast<ReservedMemory*>(newest_.data()));
  }
}

void* Arena::AllocateBytes(size_t size) {
  const size_t room = (size + kAlignment - 1) / kAlignment * kAlignment + (size > 0 ? kGapSize : 0);
  if (room > free_.size()) AddBlock(room);
  std::byte* start = free_.data();
  free_ = free_.subspan(room);
  Allow(start, size);
  return start;
}

[[gnu::noinline]] void Arena::AddBlock(size_t room) {
  constexpr size_t kLinkSize = sizeof(ReservedMemory);
  static_assert(kLinkSize % kAlignment == 0);
  ReservedMemory block(std::max(kLinkSize + room, kArenaBlockSize));
  new (block.data()) ReservedMemory(std::move(newest_));
  newest_ = std::move(block);
  bytes_reserved_ += newest_.size();
  free_ = {newest_.data() + kLinkSize, newest_.size() - kLinkSize};
  Forbid(free_.data(), free_.size());
}

}  // namespace zmeta
