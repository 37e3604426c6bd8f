#pragma once

#include <cstdint>

#include "builder/metadata/byte_reader.h"
#include "builder/metadata/element_type.h"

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

}  // namespace zmeta::metadata
