#pragma once

#include "builder/metadata/element_type.h"
#include "builder/metadata/primitive.h"
#include "builder/metadata/row.h"

namespace zmeta::metadata {

struct ConstantValue : Primitive {
  bool is_null() const { return type == ElementType::kClass; }

  // kBoolean to kR8, kString, or kClass for null (and for `default` of a struct). It need not be
  // the declared type: an enum's constant has the underlying one.
  ElementType type = ElementType::kClass;
  // For kString: whole little-endian code units, unaligned and not necessarily well-formed.
  Bytes utf16;
};

// A literal field's value, or a parameter's default.
class Constant : public Row<Table::kConstant> {
 public:
  using Row::Row;

  Token parent() const { return TokenAt("Parent"); }
  ConstantValue value() const;
};

}  // namespace zmeta::metadata
