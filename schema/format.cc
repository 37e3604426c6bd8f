#include "schema/format.h"

#include <array>
#include <cinttypes>
#include <cstdio>

namespace zmeta {

std::string ToString(const fb::Mvid& mvid) {
  // A GUID's first three groups are little-endian numbers; the other eight bytes are in order.
  const uint32_t c = __builtin_bswap32(mvid.c());
  std::array<char, 37> text{};
  std::snprintf(text.data(), text.size(), "%08x-%04x-%04x-%04x-%04x%08x", mvid.a(),
                mvid.b() & 0xFFFF, mvid.b() >> 16, c >> 16, c & 0xFFFF,
                __builtin_bswap32(mvid.d()));
  return text.data();
}

std::string ToString(const fb::Digest& digest) {
  std::array<char, 17> text{};
  std::snprintf(text.data(), text.size(), "%016" PRIx64, ToInteger(digest));
  return text.data();
}

}  // namespace zmeta
