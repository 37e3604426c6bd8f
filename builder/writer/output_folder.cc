#include "builder/writer/output_folder.h"

#include <algorithm>
#include <random>
#include <system_error>

#include "platform/file_names.h"
#include "schema/format.h"

namespace zmeta::writer {
namespace {

namespace fs = std::filesystem;

constexpr char kTemporaryExtension[] = ".ztmp";

const fs::path& MakeFolder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw std::system_error(error, path.string() + ": cannot make this folder");
  return path;
}

bool Holds(const fs::path& path, std::span<const uint8_t> bytes) {
  try {
    const MappedFile old(path);
    return std::equal(bytes.begin(), bytes.end(), old.bytes().begin(), old.bytes().end());
  } catch (const std::system_error&) {
    return false;
  }
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& path) : path_(MakeFolder(path)), lock_(path_) {
  std::error_code still_mapped;  // See RenameOver.
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (entry.path().extension() == kTemporaryExtension) fs::remove(entry.path(), still_mapped);
  }
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  for (const std::string& file_name : staged_) fs::remove(TemporaryPathOf(file_name), ignored);
}

fs::path OutputFolder::TemporaryPathOf(const std::string& file_name) const {
  return PathOf(file_name + kTemporaryExtension);
}

std::vector<std::string> OutputFolder::ListPlans() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (HasEnding(entry, kPlanExtension)) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

std::unique_ptr<MappedFile> OutputFolder::Read(const std::string& file_name) const {
  try {
    return std::make_unique<MappedFile>(PathOf(file_name));
  } catch (const std::system_error&) {
    return nullptr;
  }
}

void OutputFolder::Stage(const std::string& file_name, std::span<const uint8_t> bytes) {
  {
    const std::lock_guard lock(staging_);
    staged_.push_back(file_name);
  }
  WriteNewFile(TemporaryPathOf(file_name), bytes);
  SyncToDisk(TemporaryPathOf(file_name));
}

void OutputFolder::Publish() {
  if (staged_.empty()) return;
  for (const std::string& file_name : staged_) {
    RenameOver(TemporaryPathOf(file_name), PathOf(file_name));
  }
  staged_.clear();
  SyncToDisk(path_);
}

void ReplaceFileWith(const fs::path& path, std::span<const uint8_t> bytes) {
  if (Holds(path, bytes)) return;
  const fs::path folder = fs::absolute(path).parent_path();
  // Builds into other folders of plans may be writing here too.
  fs::path temporary = path;
  temporary += "." + std::to_string(std::random_device()()) + ".tmp";
  try {
    fs::create_directories(folder);
    WriteNewFile(temporary, bytes);
    SyncToDisk(temporary);
    RenameOver(temporary, path);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw std::system_error(error.code(), path.string());
  }
  SyncToDisk(folder);
}

}  // namespace zmeta::writer
