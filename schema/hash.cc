#include "schema/hash.h"

#ifndef XXH_INLINE_ALL
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

namespace zmeta {

uint64_t HashBytes(std::span<const uint8_t> bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

uint32_t HashName(std::string_view name) {
  return static_cast<uint32_t>(XXH3_64bits(name.data(), name.size()));
}

std::vector<fb::Bucket> BuildHashTable(std::span<const fb::Bucket> entries) {
  const auto size = static_cast<uint32_t>((entries.size() * 4 + 2) / 3);
  std::vector<fb::Bucket> table(size, fb::Bucket(0, kAbsent));
  for (const fb::Bucket& entry : entries) {
    uint32_t place = HomeBucket(entry.hash(), size);
    while (table[place].index() != kAbsent) place = (place + 1) % size;
    table[place] = entry;
  }
  return table;
}

}  // namespace zmeta
