#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "builder/metadata/error.h"

namespace zmeta::metadata {

using Bytes = std::span<const uint8_t>;

inline std::string_view AsText(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// A little-endian cursor that fails instead of passing the end. Sizes are compared with what
// remains and never added to a position, so nothing can wrap. Copy it to look ahead.
class ByteReader {
 public:
  ByteReader(Bytes bytes, const Location& where) : rest_(bytes), where_(where) {}

  Bytes rest() const { return rest_; }
  const Location& where() const { return where_; }

  Bytes Take(uint64_t size) {
    if (size > rest_.size()) Fail(where_, "ends early");
    const Bytes taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }
  void Skip(uint64_t size) { Take(size); }

  // An unsigned integer of up to eight bytes.
  uint64_t Integer(size_t size) {
    const Bytes bytes = Take(size);
    uint64_t value = 0;
    for (size_t i = 0; i < size; ++i) value |= uint64_t{bytes[i]} << (8 * i);
    return value;
  }
  uint8_t U8() { return Take(1)[0]; }
  uint16_t U16() { return static_cast<uint16_t>(Integer(2)); }
  uint32_t U32() { return static_cast<uint32_t>(Integer(4)); }
  uint64_t U64() { return Integer(8); }

  // Takes the next byte only if it is `byte`.
  bool Accept(uint8_t byte) {
    if (rest_.empty() || rest_[0] != byte) return false;
    Skip(1);
    return true;
  }

  // II.23.2: one, two or four bytes, big-endian, with the length in the top bits.
  uint32_t Compressed() {
    const uint32_t first = U8();
    if (first < 0x80) return first;
    if (first >= 0xE0) Fail(where_, "no compressed integer starts with byte {}", first);
    const bool is_long = first >= 0xC0;
    uint32_t value = first & 0x3F;
    for (const uint8_t byte : Take(is_long ? 3 : 1)) value = value << 8 | byte;
    return value;
  }

 private:
  Bytes rest_;
  Location where_;
};

}  // namespace zmeta::metadata
