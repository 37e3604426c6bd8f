#include "builder/writer/pack_writer.h"

#include <algorithm>
#include <deque>
#include <random>
#include <system_error>

#include "schema/catalog.h"
#include "schema/pack.h"

namespace zmeta::writer {
namespace {

namespace fs = std::filesystem;

bool Holds(const fs::path& path, std::span<const uint8_t> bytes) {
  try {
    const MappedFile old(path);
    return std::equal(bytes.begin(), bytes.end(), old.bytes().begin(), old.bytes().end());
  } catch (const std::system_error&) {
    return false;
  }
}

void Replace(const fs::path& path, std::span<const uint8_t> bytes) {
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

}  // namespace

void PublishPack(const OutputFolder& folder, const fs::path& path) {
  std::deque<MappedFile> mapped;
  std::vector<std::span<const uint8_t>> files;
  const auto add = [&](const std::string& file_name) {
    return files.emplace_back(mapped.emplace_back(folder.PathOf(file_name)).bytes());
  };
  const Catalog catalog(kCatalogFileName, add(kCatalogFileName));
  for (uint32_t i = 0; i < catalog.assembly_count(); ++i) {
    add(std::string(catalog.assembly_name(i)) + kPlanExtension);
  }
  Replace(path, WritePack(path.string(), files));
}

void PublishSetId(const OutputFolder& folder, const fs::path& path) {
  const MappedFile file(folder.PathOf(kCatalogFileName));
  const std::string id = ToString(Catalog(kCatalogFileName, file.bytes()).set_id());
  Replace(path, {reinterpret_cast<const uint8_t*>(id.data()), id.size()});
}

}  // namespace zmeta::writer
