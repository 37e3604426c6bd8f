#include "schema/catalog.h"

#include <utility>

namespace zmeta {

Catalog::Catalog(std::string file_name, std::span<const uint8_t> bytes)
    : file_(std::move(file_name), bytes, kCatalogIdentifier),
      root_(file_.OpenRoot<fb::Catalog>()),
      assemblies_(file_.Section<fb::Assembly>(root_.assemblies())),
      strings_(file_.Section<char>(root_.strings())) {}

uint32_t Catalog::FindAssembly(std::string_view name) const {
  return Find(root_.assembly_names(), name,
              [&](uint32_t index) { return assembly_name(index) == name; });
}

}  // namespace zmeta
