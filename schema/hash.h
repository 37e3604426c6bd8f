// The format's hash function, and the hash tables that plans store.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "schema/format.h"

namespace zmeta {

// XXH3, 64 bits.
uint64_t HashBytes(std::span<const uint8_t> bytes, uint64_t seed = 0);

// The low half of the name's HashBytes.
uint32_t HashName(std::string_view name);

// Where the search for a hash starts in a table of any size.
constexpr uint32_t HomeBucket(uint32_t hash, uint32_t bucket_count) {
  return static_cast<uint32_t>(uint64_t{hash} * bucket_count >> 32);
}

// Lays entries out as a table that is at most three quarters full. Entries with equal hashes are
// found in the order given.
std::vector<fb::Bucket> BuildHashTable(std::span<const fb::Bucket> entries);

// The first index stored under `hash` that `confirm` accepts, or kAbsent.
template <typename BucketAt, typename Confirm>
uint32_t ProbeHashTable(uint32_t bucket_count, uint32_t hash, BucketAt bucket_at, Confirm confirm) {
  uint32_t place = HomeBucket(hash, bucket_count);
  for (uint32_t step = 0; step < bucket_count; ++step) {
    const fb::Bucket& bucket = bucket_at(place);
    if (bucket.index() == kAbsent) break;
    if (bucket.hash() == hash && confirm(bucket.index())) return bucket.index();
    if (++place == bucket_count) place = 0;
  }
  return kAbsent;
}

}  // namespace zmeta
