#include "builder/metadata/types.h"

#include "builder/metadata/input_limits.h"

namespace zmeta::metadata {
namespace {

// Returns `outer(type)`, having followed `outer` until it leaves the table of `type`.
template <typename Step>
Token StepOutwards(Token type, Step outer) {
  const Token first = outer(type);
  int depth = 0;
  for (Token next = first; next.table == type.table; next = outer(next)) {
    if (++depth > kMaxNestingDepth) {
      Fail({SchemaOf(type.table).name, type.row}, "is nested in itself, or more than {} deep",
           kMaxNestingDepth);
    }
  }
  return first;
}

// Properties and events hang off a map table, in which a type without any has no row.
template <Table kMap>
RowSet MappedList(const Tables& tables, Token type, Column list) {
  constexpr Column kParent = ColumnOf(kMap, "Parent");
  const RowSet map = tables.Find(kParent, type);
  return map.size == 0 ? RowSet{} : tables.ListAt(list, tables.RowOf(map, 0));
}

}  // namespace

TypeDef MethodDef::declaring_type() const { return Owner<TypeDef>("MethodList"); }

std::optional<TypeDef> TypeDef::enclosing_type() const {
  static constexpr Column kNested = ColumnOf(Table::kNestedClass, "NestedClass");
  static constexpr Column kEnclosing = ColumnOf(Table::kNestedClass, "EnclosingClass");
  const Token enclosing = StepOutwards(token(), [&](Token type) {
    const RowSet nesting = tables().Find(kNested, type);
    return nesting.size == 0 ? Token{} : tables().TokenAt(kEnclosing, tables().RowOf(nesting, 0));
  });
  if (!enclosing) return std::nullopt;
  return TypeDef(tables(), enclosing.row);
}

Rows<Property> TypeDef::properties() const {
  constexpr Column kList = ColumnOf(Table::kPropertyMap, "PropertyList");
  return {tables(), MappedList<kList.table>(tables(), token(), kList)};
}

Rows<Event> TypeDef::events() const {
  constexpr Column kList = ColumnOf(Table::kEventMap, "EventList");
  return {tables(), MappedList<kList.table>(tables(), token(), kList)};
}

Token TypeRef::resolution_scope() const {
  static constexpr Column kScope = ColumnOf(kTable, "ResolutionScope");
  return StepOutwards(token(),
                      [&](Token type) { return tables().OptionalTokenAt(kScope, type.row); });
}

Token ExportedType::implementation() const {
  static constexpr Column kImplementation = ColumnOf(kTable, "Implementation");
  return StepOutwards(token(),
                      [&](Token type) { return tables().TokenAt(kImplementation, type.row); });
}

}  // namespace zmeta::metadata
