// Makes the plans and catalogs that no builder writes: right checksums over wrong contents.
#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

#include "platform/mapped_file.h"
#include "schema/sealed_file.h"

namespace zmeta {

inline std::vector<uint8_t> ReadBytes(const std::filesystem::path& path) {
  const MappedFile file(path);
  return {file.bytes().begin(), file.bytes().end()};
}

inline void WriteBytes(const std::filesystem::path& path, std::span<const uint8_t> bytes) {
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

// How much of a sealed file lies before its checksums.
inline size_t PayloadSize(std::span<const uint8_t> file) {
  return file.size() - (file.size() + kBlockSize + 3) / (kBlockSize + 4) * 4;
}

inline std::vector<uint8_t> Reseal(std::span<const uint8_t> file) {
  return Seal(file.first(PayloadSize(file)));
}

// A sealed copy of `file` with another value at `offset` bytes into `record`, which lies in `file`.
template <typename Value>
std::vector<uint8_t> Forge(std::span<const uint8_t> file, const void* record, size_t offset,
                           Value value) {
  std::vector<uint8_t> copy(file.begin(), file.end());
  std::memcpy(&copy.at(static_cast<const uint8_t*>(record) - file.data() + offset), &value,
              sizeof value);
  return Reseal(copy);
}

}  // namespace zmeta
