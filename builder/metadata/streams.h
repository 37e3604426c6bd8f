// The way from a file's bytes to its metadata: the PE headers, and then the metadata's streams.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "builder/metadata/byte_reader.h"

namespace zmeta::metadata {

// Whether `file` begins as a PE file does. One that is cut short inside the DOS header fails.
bool IsPeFile(Bytes file);

// The metadata of a PE32 or PE32+ file (II.25), or nothing if the file is native.
std::optional<Bytes> FindMetadata(Bytes file);

// In the file's byte order, which is also that of System.Guid.ToByteArray.
using Guid = std::array<uint8_t, 16>;

// The streams that the metadata root lists (II.24.2): the tables, and the heaps they point into.
class Streams {
 public:
  explicit Streams(Bytes metadata);

  // `#~`, or its edit-and-continue form `#-`.
  Bytes tables() const { return tables_; }

  // A `#JTD` stream beside `#-` makes every index four bytes wide.
  bool has_wide_indices() const { return has_wide_indices_; }

  // Index zero is the empty value, even without the heap. `from` is the cell that held the index.
  std::string_view StringAt(uint32_t offset, const Location& from) const;
  Bytes BlobAt(uint32_t offset, const Location& from) const;
  Guid GuidAt(uint32_t index, const Location& from) const;

 private:
  Bytes tables_;
  Bytes strings_;
  Bytes blobs_;
  Bytes guids_;
  bool has_wide_indices_ = false;
};

}  // namespace zmeta::metadata
