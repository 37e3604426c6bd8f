// A catalog and its plans as one file. docs/format.md has the layout.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace zmeta {

// `files` are the catalog, then each plan in the catalog's order. Throws PlanError if they are too
// large.
std::vector<uint8_t> WritePack(const std::string& name,
                               std::span<const std::span<const uint8_t>> files);

// Opens in the same time for any size. It checks its header; each file in it has its own checksums,
// which a wrong bound fails too. Throws PlanError. The bytes must outlive it.
class Pack {
 public:
  static bool IsOne(std::span<const uint8_t> bytes);

  // Bytes after the pack's end are ignored.
  Pack(std::string name, std::span<const uint8_t> bytes);

  uint32_t plan_count() const { return file_count_ - 1; }
  std::span<const uint8_t> catalog() const { return File(0); }
  // By its index in the catalog.
  std::span<const uint8_t> plan(uint32_t index) const { return File(uint64_t{index} + 1); }

 private:
  std::span<const uint8_t> File(uint64_t index) const;
  [[noreturn]] void FailAsDamaged(const char* detail) const;

  std::string name_;
  std::span<const uint8_t> bytes_;
  uint32_t file_count_ = 0;
};

}  // namespace zmeta
