#include "builder/writer/pack_writer.h"

#include <deque>

#include "schema/catalog.h"
#include "schema/pack.h"

namespace zmeta::writer {

namespace fs = std::filesystem;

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
  ReplaceFileWith(path, WritePack(path.string(), files));
}

void PublishSetId(const OutputFolder& folder, const fs::path& path) {
  const MappedFile file(folder.PathOf(kCatalogFileName));
  const std::string id = ToString(Catalog(kCatalogFileName, file.bytes()).set_id());
  ReplaceFileWith(path, {reinterpret_cast<const uint8_t*>(id.data()), id.size()});
}

}  // namespace zmeta::writer
