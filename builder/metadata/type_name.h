#pragma once

#include <string_view>

#include "builder/metadata/tables.h"

namespace zmeta::metadata {

// As stored: a generic type's name ends in its arity ("List`1"), and a nested type's has no trace
// of the types around it. The bytes are not checked to be UTF-8.
struct TypeName {
  std::string_view name_space;
  std::string_view name;

  friend bool operator==(const TypeName&, const TypeName&) = default;
};

// The name of a TypeDef, TypeRef or ExportedType. Any other token, null included, has an empty one.
TypeName NameOf(const Tables& tables, Token type);

}  // namespace zmeta::metadata
