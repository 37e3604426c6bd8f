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

class Assembly : public Row<Table::kAssembly> {
 public:
  using Row::Row;

  std::string_view name() const { return StringAt("Name"); }
};

class AssemblyRef : public Row<Table::kAssemblyRef> {
 public:
  using Row::Row;

  std::string_view name() const { return StringAt("Name"); }
};

}  // namespace zmeta::metadata
