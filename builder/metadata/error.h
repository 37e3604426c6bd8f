#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace zmeta::metadata {

// The image is damaged. Reading is lazy, so any accessor may throw this; the image stays usable.
// The message says where and why, but not in which file: only the caller knows that.
class MetadataError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What was being read. Cheap to carry, since it becomes text only on failure.
struct Location {
  const char* part = "";  // A header or a table.
  uint32_t row = 0;       // Zero if there is none.
  const char* column = nullptr;
};

// Throws a MetadataError such as "MethodDef row 7, Signature: ends early".
[[noreturn]] void Fail(const Location& where, std::string_view reason);

// The same, with the offending value in place of the "{}" in `reason`.
[[noreturn]] void Fail(const Location& where, std::string_view reason, uint64_t value);

}  // namespace zmeta::metadata
