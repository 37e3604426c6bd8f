// How the builder writes files, so that no failure leaves half of one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "platform/mapped_file.h"
#include "platform/publishing.h"

namespace zmeta::writer {

// The folder of plans, locked against other builds. New files wait under temporary names until
// Publish, so a build that fails changes nothing, and one that is killed leaves every file whole.
class OutputFolder {
 public:
  // Makes the folder if need be, and clears away what a killed build left.
  explicit OutputFolder(const std::filesystem::path& path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  std::filesystem::path PathOf(const std::string& file_name) const { return path_ / file_name; }

  // The published plans, in order of name.
  std::vector<std::string> ListPlans() const;

  // Null if there is no such file or it cannot be read.
  std::unique_ptr<MappedFile> Read(const std::string& file_name) const;

  // Returns once the bytes are on the disk. Several threads may stage at once.
  void Stage(const std::string& file_name, std::span<const uint8_t> bytes);

  // Renames the staged files into place, in the order of staging.
  void Publish();

 private:
  std::filesystem::path TemporaryPathOf(const std::string& file_name) const;

  std::filesystem::path path_;
  FolderLock lock_;
  std::mutex staging_;
  std::vector<std::string> staged_;
};

// Gives a file these bytes in one step, unless it has them already. Makes its folder if need be.
void ReplaceFileWith(const std::filesystem::path& path, std::span<const uint8_t> bytes);

}  // namespace zmeta::writer
