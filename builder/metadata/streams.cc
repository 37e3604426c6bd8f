#include "builder/metadata/streams.h"

#include <algorithm>

#include "builder/metadata/input_limits.h"

namespace zmeta::metadata {
namespace {

constexpr uint32_t kRootSignature = 0x424A5342;
constexpr size_t kMaxStreamNameSize = 32;

// The name ends with a NUL and is padded to a multiple of four bytes.
std::string_view ReadStreamName(ByteReader& root) {
  const size_t size = AsText(root.rest()).substr(0, kMaxStreamNameSize).find('\0');
  if (size == std::string_view::npos) Fail(root.where(), "a stream's name has no end");
  return AsText(root.Take(size / 4 * 4 + 4).first(size));
}

}  // namespace

Streams::Streams(Bytes metadata) {
  ByteReader root(metadata, {"metadata root"});
  if (root.U32() != kRootSignature) Fail(root.where(), "wrong signature");
  root.Skip(8);           // MajorVersion, MinorVersion, Reserved
  root.Skip(root.U32());  // Version
  root.Skip(2);           // Flags

  bool is_uncompressed = false;
  bool has_delta_marker = false;
  for (uint16_t count = root.U16(); count > 0; --count) {
    const uint32_t offset = root.U32();
    const uint32_t size = root.U32();
    const std::string_view name = ReadStreamName(root);
    const auto contents = [&](const char* part) {
      ByteReader stream(metadata, {part});
      stream.Skip(offset);
      return stream.Take(size);
    };
    if (name == "#~" || name == "#-") {
      tables_ = contents("table stream");
      is_uncompressed = name == "#-";
    } else if (name == "#Strings") {
      strings_ = contents("#Strings heap");
    } else if (name == "#Blob") {
      blobs_ = contents("#Blob heap");
    } else if (name == "#GUID") {
      guids_ = contents("#GUID heap");
    } else if (name == "#JTD") {
      has_delta_marker = true;
    }
  }
  if (tables_.empty()) Fail(root.where(), "no table stream");
  has_wide_indices_ = is_uncompressed && has_delta_marker;
}

std::string_view Streams::StringAt(uint32_t offset, const Location& from) const {
  if (offset == 0) return {};
  if (offset >= strings_.size()) Fail(from, "offset {} is outside the #Strings heap", offset);
  const std::string_view text = AsText(strings_).substr(offset, kMaxNameSize + 1);
  const size_t size = text.find('\0');
  if (size == std::string_view::npos) {
    Fail(from, "the #Strings entry does not end within {} bytes", text.size());
  }
  return text.substr(0, size);
}

Bytes Streams::BlobAt(uint32_t offset, const Location& from) const {
  if (offset == 0) return {};
  if (offset >= blobs_.size()) Fail(from, "offset {} is outside the #Blob heap", offset);
  ByteReader blob(blobs_.subspan(offset), from);
  const uint32_t size = blob.Compressed();
  if (size > blob.rest().size()) Fail(from, "{} bytes run past the end of the #Blob heap", size);
  return blob.Take(size);
}

Guid Streams::GuidAt(uint32_t index, const Location& from) const {
  Guid guid{};
  if (index == 0) return guid;
  if (index > guids_.size() / guid.size()) Fail(from, "index {} is outside the #GUID heap", index);
  std::copy_n(guids_.subspan((index - 1) * guid.size()).begin(), guid.size(), guid.begin());
  return guid;
}

}  // namespace zmeta::metadata
