#pragma once

#include <cstdint>
#include <string_view>

#include "builder/metadata/row.h"

namespace zmeta::metadata {

class Module : public Row<Table::kModule> {
 public:
  using Row::Row;

  std::string_view name() const { return StringAt("Name"); }
  Guid mvid() const { return GuidAt("Mvid"); }
};

struct Version {
  uint16_t major_version;
  uint16_t minor_version;
  uint16_t build_number;
  uint16_t revision_number;

  friend bool operator==(const Version&, const Version&) = default;
};

class Assembly : public Row<Table::kAssembly> {
 public:
  using Row::Row;

  uint32_t flags() const { return U32At("Flags"); }  // AssemblyFlags
  std::string_view name() const { return StringAt("Name"); }
  std::string_view culture() const { return StringAt("Culture"); }
  Bytes public_key() const { return BlobAt("PublicKey").rest(); }
  Version version() const {
    return {U16At("MajorVersion"), U16At("MinorVersion"), U16At("BuildNumber"),
            U16At("RevisionNumber")};
  }
};

class AssemblyRef : public Row<Table::kAssemblyRef> {
 public:
  using Row::Row;

  uint32_t flags() const { return U32At("Flags"); }  // AssemblyFlags
  std::string_view name() const { return StringAt("Name"); }
  std::string_view culture() const { return StringAt("Culture"); }
  Bytes public_key_or_token() const { return BlobAt("PublicKeyOrToken").rest(); }
  Version version() const {
    return {U16At("MajorVersion"), U16At("MinorVersion"), U16At("BuildNumber"),
            U16At("RevisionNumber")};
  }
};

}  // namespace zmeta::metadata
