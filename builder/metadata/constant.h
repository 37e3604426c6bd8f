// Values that metadata stores: literal fields, parameters' defaults, and attributes' arguments.
#pragma once

#include <cstdint>

#include "builder/metadata/byte_reader.h"
#include "builder/metadata/element_type.h"
#include "builder/metadata/row.h"

namespace zmeta::metadata {

// A boolean, character or number, as constants and attributes store them.
struct Primitive {
  // For kBoolean (0 or 1), kChar and the integers. A kU8 keeps its 64 bits.
  int64_t integer = 0;
  // For kR4 and kR8.
  double real = 0;
};

// Fails unless `type` lies in kBoolean to kR8.
Primitive ReadPrimitive(ElementType type, ByteReader& reader);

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

  ConstantValue value() const;
};

}  // namespace zmeta::metadata
