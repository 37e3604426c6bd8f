#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <string_view>

#include "builder/metadata/byte_reader.h"
#include "builder/metadata/custom_attribute.h"
#include "builder/metadata/error.h"
#include "builder/metadata/row.h"
#include "builder/metadata/tables.h"
#include "builder/metadata/type_name.h"
#include "builder/metadata/types.h"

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

// A managed assembly, read in place. This is the one header that a user of the reader includes.
// Section numbers in this folder, such as II.22, are those of ECMA-335.
//
// Opening touches only the headers. All else is read, and checked, when it is asked for, so any
// call on an image, a row or a signature may throw MetadataError. Rows and signatures are valid as
// long as the image; names and blobs as long as the bytes. Any number of threads may read at once.
class Image {
 public:
  // `file` must outlive the image and stay unchanged. Returns null for a file that is no managed
  // assembly, and tells `why_not` what it is instead. Throws for one that is damaged.
  static std::unique_ptr<const Image> Open(Bytes file, std::string_view* why_not = nullptr);

  explicit Image(const Streams& streams) : tables_(streams) {}

  Module module() const { return {tables_, 1}; }
  Assembly assembly() const { return {tables_, 1}; }

  // A whole table, as in `for (TypeDef type : image.All<TypeDef>())`.
  template <typename T>
  Rows<T> All() const {
    return {tables_, {.size = tables_.RowCount(T::kTable)}};
  }

  // `token` must be of T's table.
  template <typename T>
  T Get(Token token) const {
    assert(token.table == T::kTable);
    return T(tables_, token.row);
  }

  // Empty unless `type` is a TypeDef, TypeRef or ExportedType.
  TypeName NameOf(Token type) const { return metadata::NameOf(tables_, type); }

  // For the columns that have no typed row.
  const Tables& tables() const { return tables_; }

 private:
  Tables tables_;
};

}  // namespace zmeta::metadata
