#pragma once

#include <cstddef>

namespace zmeta {

// Address space that reads as zeros and costs nothing until a page of it is touched.
class ReservedMemory {
 public:
  // Throws std::bad_alloc.
  explicit ReservedMemory(size_t size);
  ReservedMemory(const ReservedMemory&) = delete;
  ReservedMemory& operator=(const ReservedMemory&) = delete;
  ~ReservedMemory();

  std::byte* data() const { return start_; }

 private:
  std::byte* start_ = nullptr;
  size_t size_;
};

}  // namespace zmeta
