#pragma once

#include <cstdint>
#include <string_view>

#include "builder/metadata/row.h"

namespace zmeta::metadata {

class GenericParamConstraint : public Row<Table::kGenericParamConstraint> {
 public:
  using Row::Row;

  // A TypeDef, TypeRef or TypeSpec.
  Token constraint() const { return TokenAt("Constraint"); }
};

class GenericParam : public Row<Table::kGenericParam> {
 public:
  using Row::Row;

  uint16_t flags() const { return U16At("Flags"); }  // GenericParamAttributes
  std::string_view name() const { return StringAt("Name"); }

  Rows<GenericParamConstraint> constraints() const {
    return Children<GenericParamConstraint>("Owner");
  }
};

}  // namespace zmeta::metadata
