// The checked reader of a catalog: which plans make up a set, and which of them has which type.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "schema/format.h"
#include "schema/hash.h"
#include "schema/sealed_file.h"

namespace zmeta {

// Checks and throws as Plan does.
class Catalog {
 public:
  Catalog(std::string file_name, std::span<const uint8_t> bytes);

  const SealedFile& file() const { return file_; }
  const fb::Digest& set_id() const { return *root_.set_id(); }

  uint32_t assembly_count() const { return static_cast<uint32_t>(assemblies_.size()); }
  const fb::Assembly& assembly(uint32_t index) const { return file_.At(assemblies_, index); }
  std::string_view assembly_name(uint32_t index) const {
    return file_.String(strings_, assembly(index).name());
  }

  // The assembly's index, or kAbsent.
  uint32_t FindAssembly(std::string_view name) const;

  // These offer `confirm(uint32_t)` each assembly that may have the name, since the catalog keeps
  // only its hash, and return the first that is accepted, or kAbsent.
  template <typename Confirm>
  uint32_t FindAssemblyOfType(std::string_view full_name, Confirm confirm) const {
    return Find(root_.type_names(), full_name, confirm);
  }
  template <typename Confirm>
  uint32_t FindAssemblyOfNamespace(std::string_view name, Confirm confirm) const {
    return Find(root_.namespaces(), name, confirm);
  }

  std::span<const fb::TypeLocation> marked_extensions() const;

 private:
  template <typename Confirm>
  uint32_t Find(const flatbuffers::Vector<const fb::Bucket*>* vector, std::string_view name,
                Confirm confirm) const {
    const auto table = file_.Section<fb::Bucket>(vector);
    return ProbeHashTable(
        static_cast<uint32_t>(table.size()), HashName(name),
        [&](uint32_t place) -> const fb::Bucket& { return file_.At(table, place); },
        [&](uint32_t index) {
          if (index >= assemblies_.size()) file_.FailAsInvalid("an assembly is out of range");
          return confirm(index);
        });
  }

  SealedFile file_;
  const fb::Catalog& root_;
  std::span<const fb::Assembly> assemblies_;
  std::span<const char> strings_;
};

}  // namespace zmeta
