#pragma once

#include <cstddef>
#include <utility>

namespace zmeta {

// Address space that reads as zeros and costs nothing until a page of it is touched. On the web it
// costs its whole size at once.
class ReservedMemory {
 public:
  ReservedMemory() = default;
  // Throws std::bad_alloc.
  explicit ReservedMemory(size_t size);
  ReservedMemory(ReservedMemory&& other) noexcept
      : start_(std::exchange(other.start_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  ReservedMemory& operator=(ReservedMemory other) noexcept {
    std::swap(start_, other.start_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~ReservedMemory();

  std::byte* data() const { return start_; }
  size_t size() const { return size_; }

 private:
  std::byte* start_ = nullptr;
  size_t size_ = 0;
};

}  // namespace zmeta
