#include "builder/metadata/type_name.h"

namespace zmeta::metadata {
namespace {

template <Table kTable>
TypeName NameIn(const Tables& tables, uint32_t row) {
  constexpr Column kNamespace = ColumnOf(kTable, "TypeNamespace");
  constexpr Column kName = ColumnOf(kTable, "TypeName");
  return {tables.StringAt(kNamespace, row), tables.StringAt(kName, row)};
}

}  // namespace

TypeName NameOf(const Tables& tables, Token type) {
  switch (type.table) {
    case Table::kTypeDef:
      return NameIn<Table::kTypeDef>(tables, type.row);
    case Table::kTypeRef:
      return NameIn<Table::kTypeRef>(tables, type.row);
    case Table::kExportedType:
      return NameIn<Table::kExportedType>(tables, type.row);
    default:
      return {};
  }
}

}  // namespace zmeta::metadata
