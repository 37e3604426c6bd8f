// The envelope of plans and catalogs: a FlatBuffer, padded to a multiple of four bytes, then one
// 32-bit checksum for each block of it. The file's size alone says where the checksums start.
//
// A block is checked when something in it is first read, so opening costs the same for any size
// and damage is still found before it can change a result.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "schema/format.h"

namespace zmeta {

inline constexpr size_t kBlockSize = 4096;

// A plan or catalog cannot be used. The message names the file and the cause.
class PlanError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Wraps a finished FlatBuffer in the envelope.
std::vector<uint8_t> Seal(std::span<const uint8_t> flatbuffer);

// Checked access to a sealed file's bytes, which must outlive it and be aligned to four. Reading
// allocates nothing. Not thread-safe: it remembers which blocks it has checked.
class SealedFile {
 public:
  SealedFile(std::string name, std::span<const uint8_t> bytes, const char* identifier);

  const std::string& name() const { return name_; }
  size_t size() const { return bytes_.size(); }

  // The root table, once its structure and format version are known to be good.
  template <typename Table>
  const Table& OpenRoot() const {
    flatbuffers::Verifier verifier(bytes_.data(), payload_size_);
    if (!verifier.VerifyBuffer<Table>(nullptr)) FailAsMalformed();
    const Table& root = *flatbuffers::GetRoot<Table>(bytes_.data());
    CheckRoot(reinterpret_cast<const flatbuffers::Table&>(root), root.format_version());
    return root;
  }

  // The elements of one of the root's vectors. Only the length is checked so far: read them
  // through At, Slice or String.
  template <typename T, typename Stored>
  std::span<const T> Section(const flatbuffers::Vector<Stored>* vector) const {
    Check(vector, sizeof(flatbuffers::uoffset_t));
    return {reinterpret_cast<const T*>(vector->Data()), vector->size()};
  }

  template <typename T>
  std::span<const T> Slice(std::span<const T> section, uint64_t first, uint64_t count) const {
    if (first + count > section.size()) FailAsOutOfRange();
    if (count > 0) Check(&section[first], count * sizeof(T));
    return section.subspan(first, count);
  }

  template <typename T>
  const T& At(std::span<const T> section, uint64_t index) const {
    if (index >= section.size()) FailAsOutOfRange();
    Check(&section[index], sizeof(T));
    return section[index];
  }

  // The view's data() is NUL-terminated.
  std::string_view String(std::span<const char> pool, uint32_t offset) const;

  void CheckEveryBlock() const { Check(bytes_.data(), payload_size_); }

  // For contents that break the format although their checksums are right.
  [[noreturn]] void FailAsInvalid(std::string_view reason) const;

 private:
  void Check(const void* start, size_t size) const {
    const size_t offset = static_cast<const uint8_t*>(start) - bytes_.data();
    const size_t first = offset / kBlockSize;
    const size_t last = (offset + size - 1) / kBlockSize;
    if (first != last || checked_[first] == 0) [[unlikely]]
      CheckBlocks(first, last);
  }
  void CheckBlocks(size_t first, size_t last) const;
  void CheckBlock(size_t block) const;
  void CheckRoot(const flatbuffers::Table& root, uint32_t format_version) const;
  [[noreturn]] void FailAsOutOfRange() const;
  [[noreturn]] void FailAsMalformed() const;
  [[noreturn]] void Fail(std::string_view problem) const;

  std::string name_;
  std::span<const uint8_t> bytes_;
  size_t payload_size_ = 0;
  mutable std::vector<uint8_t> checked_;  // Bytes, since every read tests one and bits are slower.
};

}  // namespace zmeta
