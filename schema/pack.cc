#include "schema/pack.h"

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

#include "schema/hash.h"
#include "schema/sealed_file.h"

namespace zmeta {
namespace {

constexpr std::array<char, 4> kIdentifier = {'Z', 'P', 'A', 'K'};
constexpr uint32_t kPackVersion = 1;

struct Header {
  std::array<char, 4> identifier;
  uint32_t version;
  uint32_t size;
  uint32_t file_count;
  uint32_t checksum;
};

// One for each file follows the header.
struct Extent {
  uint32_t offset;
  uint32_t size;
};

uint32_t ChecksumOf(const Header& header) {
  return static_cast<uint32_t>(
      HashBytes({reinterpret_cast<const uint8_t*>(&header), offsetof(Header, checksum)}));
}

}  // namespace

std::vector<uint8_t> WritePack(const std::string& name,
                               std::span<const std::span<const uint8_t>> files) {
  std::vector<uint8_t> pack(sizeof(Header) + files.size() * sizeof(Extent));
  for (size_t i = 0; i < files.size(); ++i) {
    if (files[i].size() > UINT32_MAX - pack.size()) throw PlanError(name + ": would exceed 4 GiB");
    const Extent extent{static_cast<uint32_t>(pack.size()), static_cast<uint32_t>(files[i].size())};
    std::memcpy(&pack[sizeof(Header) + i * sizeof extent], &extent, sizeof extent);
    pack.insert(pack.end(), files[i].begin(), files[i].end());
  }
  Header header{kIdentifier, kPackVersion, static_cast<uint32_t>(pack.size()),
                static_cast<uint32_t>(files.size()), 0};
  header.checksum = ChecksumOf(header);
  std::memcpy(pack.data(), &header, sizeof header);
  return pack;
}

bool Pack::IsOne(std::span<const uint8_t> bytes) {
  return bytes.size() >= kIdentifier.size() &&
         std::memcmp(bytes.data(), kIdentifier.data(), kIdentifier.size()) == 0;
}

Pack::Pack(std::string name, std::span<const uint8_t> bytes) : name_(std::move(name)) {
  if (!IsOne(bytes)) {
    throw PlanError(name_ +
                    ": is not a zmeta pack. In an archive, check the offset, and that the entry is "
                    "not compressed");
  }
  if (reinterpret_cast<uintptr_t>(bytes.data()) % 4 != 0) {
    throw PlanError(name_ + ": is not aligned to 4 bytes. Align it, or have the plans copied");
  }
  Header header{};
  if (bytes.size() < sizeof header) FailAsDamaged("is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.checksum != ChecksumOf(header)) FailAsDamaged("has a damaged header");
  if (header.version != kPackVersion) {
    throw PlanError(name_ + ": has pack version " + std::to_string(header.version) +
                    ", and this zmeta reads version " + std::to_string(kPackVersion));
  }
  if (header.size > bytes.size()) FailAsDamaged("is cut short");
  if (header.file_count == 0 ||
      sizeof header + uint64_t{header.file_count} * sizeof(Extent) > header.size) {
    FailAsDamaged("has an invalid header");
  }
  bytes_ = bytes.first(header.size);
  file_count_ = header.file_count;
}

std::span<const uint8_t> Pack::File(uint64_t index) const {
  if (index >= file_count_) FailAsDamaged("lacks a plan that its catalog lists");
  Extent extent{};
  std::memcpy(&extent, &bytes_[sizeof(Header) + index * sizeof extent], sizeof extent);
  if (uint64_t{extent.offset} + extent.size > bytes_.size()) FailAsDamaged("has a damaged index");
  return bytes_.subspan(extent.offset, extent.size);
}

void Pack::FailAsDamaged(const char* detail) const {
  throw PlanError(name_ + ": " + detail + "; make it again with `zmeta build --pack`");
}

}  // namespace zmeta
