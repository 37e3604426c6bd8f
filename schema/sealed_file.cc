#include "schema/sealed_file.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "schema/hash.h"

namespace zmeta {
namespace {

using Checksum = uint32_t;

constexpr size_t kSmallestFile = 16;
constexpr std::string_view kCure = "; make it again with `zmeta build`";

// Adding the block's number tells blocks apart that have changed places.
Checksum ChecksumOf(std::span<const uint8_t> payload, size_t block) {
  const size_t start = block * kBlockSize;
  return static_cast<Checksum>(
      HashBytes(payload.subspan(start, std::min(kBlockSize, payload.size() - start))) + block);
}

}  // namespace

std::vector<uint8_t> Seal(std::span<const uint8_t> flatbuffer) {
  const size_t payload_size = (flatbuffer.size() + 3) / 4 * 4;
  const size_t blocks = (payload_size + kBlockSize - 1) / kBlockSize;
  std::vector<uint8_t> file(payload_size + blocks * sizeof(Checksum));
  std::copy(flatbuffer.begin(), flatbuffer.end(), file.begin());
  for (size_t block = 0; block < blocks; ++block) {
    const Checksum checksum = ChecksumOf({file.data(), payload_size}, block);
    std::memcpy(&file[payload_size + block * sizeof checksum], &checksum, sizeof checksum);
  }
  return file;
}

SealedFile::SealedFile(std::string name, std::span<const uint8_t> bytes, const char* identifier)
    : name_(std::move(name)), bytes_(bytes) {
  if (reinterpret_cast<uintptr_t>(bytes.data()) % 4 != 0) {
    throw PlanError(name_ + ": is not aligned to 4 bytes");
  }
  if (bytes.size() < kSmallestFile) Fail(bytes.empty() ? "is empty" : "is cut short");
  if (!flatbuffers::BufferHasIdentifier(bytes.data(), identifier)) {
    throw PlanError(name_ + ": is not a zmeta " +
                    (std::string_view(identifier) == kPlanIdentifier ? "plan" : "catalog"));
  }
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) Fail("is larger than 2 GiB");

  constexpr size_t kSealedBlockSize = kBlockSize + sizeof(Checksum);
  const size_t blocks = (bytes.size() + kSealedBlockSize - 1) / kSealedBlockSize;
  payload_size_ = bytes.size() - blocks * sizeof(Checksum);
  if (payload_size_ % 4 != 0 || payload_size_ <= (blocks - 1) * kBlockSize) Fail("is cut short");
  checked_.resize(blocks);
  CheckBlock(0);
}

std::string_view SealedFile::String(std::span<const char> pool, uint32_t offset) const {
  if (offset >= pool.size()) FailAsInvalid("a string lies outside its pool");
  // Damage may move the end, but then it lies in the bytes that are checked next.
  const size_t length = strnlen(&pool[offset], pool.size() - offset);
  return {Slice(pool, offset, length + 1).data(), length};
}

[[gnu::noinline]] void SealedFile::CheckBlocks(size_t first, size_t last) const {
  for (size_t block = first; block <= last; ++block) {
    if (checked_[block] == 0) CheckBlock(block);
  }
}

void SealedFile::CheckBlock(size_t block) const {
  Checksum stored = 0;
  std::memcpy(&stored, &bytes_[payload_size_ + block * sizeof stored], sizeof stored);
  if (stored != ChecksumOf(bytes_.first(payload_size_), block)) {
    Fail("is damaged or cut short (wrong checksum in block " + std::to_string(block) + ")");
  }
  checked_[block] = 1;
}

void SealedFile::CheckRoot(const flatbuffers::Table& root, uint32_t format_version) const {
  // The writer puts the root first, so it has been checked with block 0.
  const auto end_of = [&](const void* start, size_t size) {
    return static_cast<const uint8_t*>(start) - bytes_.data() + size;
  };
  const auto* vtable = reinterpret_cast<const flatbuffers::voffset_t*>(root.GetVTable());
  if (vtable[0] < 2 * sizeof *vtable || end_of(vtable, vtable[0]) > kBlockSize ||
      end_of(&root, vtable[1]) > kBlockSize) {
    FailAsInvalid("its header is not in the first block");
  }
  if (format_version == 0 || format_version > kFormatVersion) {
    throw PlanError(name_ + ": has format version " + std::to_string(format_version) +
                    ", and this zmeta reads versions 1 to " + std::to_string(kFormatVersion) +
                    "; update zmeta or make the file again with this one");
  }
}

void SealedFile::FailAsOutOfRange() const { FailAsInvalid("an index is out of range"); }

void SealedFile::FailAsMalformed() const {
  CheckEveryBlock();  // Damage is the likelier cause, and the more useful message.
  FailAsInvalid("it is not a well-formed FlatBuffer");
}

void SealedFile::FailAsInvalid(std::string_view reason) const {
  Fail("is invalid (" + std::string(reason) + ")");
}

void SealedFile::Fail(std::string_view problem) const {
  throw PlanError(name_ + ": " + std::string(problem) + std::string(kCure));
}

}  // namespace zmeta
