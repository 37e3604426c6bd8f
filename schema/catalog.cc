#include "schema/catalog.h"

#include <utility>

namespace zmeta {

Catalog::Catalog(std::string file_name, std::span<const uint8_t> bytes)
    : file_(std::move(file_name), bytes, kCatalogIdentifier),
      root_(file_.OpenRoot<fb::Catalog>()),
      assemblies_(file_.Section<fb::Assembly>(root_.assemblies())),
      strings_(file_.Section<char>(root_.strings())) {}

std::span<const fb::TypeLocation> Catalog::marked_extensions() const {
  if (root_.marked_extensions() == nullptr) return {};
  const auto all = file_.Section<fb::TypeLocation>(root_.marked_extensions());
  for (const fb::TypeLocation& location : file_.Slice(all, 0, all.size()))
    assembly(location.assembly());
  return all;
}

uint32_t Catalog::FindAssembly(std::string_view name) const {
  return Find(root_.assembly_names(), name,
              [&](uint32_t index) { return assembly_name(index) == name; });
}

}  // namespace zmeta
