// Where the files of a set of plans lie: in a folder or in a pack.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/mapped_file.h"

namespace zmeta {

// Bytes that stay where they are, however they are held.
class HeldBytes {
 public:
  // They stay their owner's.
  explicit HeldBytes(std::span<const uint8_t> borrowed) : view_(borrowed) {}
  explicit HeldBytes(std::unique_ptr<MappedFile> file)
      : file_(std::move(file)), view_(file_->bytes()) {}

  // Lets go of the file, or of the owner's memory.
  void MakeOwnCopy();

  std::span<const uint8_t> view() const { return view_; }

 private:
  std::unique_ptr<MappedFile> file_;
  std::vector<uint8_t> copy_;
  std::span<const uint8_t> view_;
};

class PlanSource {
 public:
  struct File {
    std::string name;  // For messages.
    HeldBytes bytes;   // They may need the source.
  };

  // If it `copies`, every file is read now, and none stays mapped.
  static std::unique_ptr<PlanSource> OfFolder(const std::filesystem::path& directory, bool copies);
  static std::unique_ptr<PlanSource> OfPack(std::string name, HeldBytes bytes);

  virtual ~PlanSource() = default;

  virtual std::string name() const = 0;
  // The options with which `zmeta build` writes here.
  virtual std::string BuildOptions() const = 0;

  virtual File ReadCatalog() const = 0;
  virtual File ReadPlan(uint32_t catalog_index, std::string_view assembly) const = 0;
};

}  // namespace zmeta
