#include "builder/metadata/constant.h"

#include <bit>

namespace zmeta::metadata {

Primitive ReadPrimitive(ElementType type, ByteReader& reader) {
  switch (type) {
    case ElementType::kBoolean:
      return {.integer = reader.U8() != 0 ? 1 : 0};
    case ElementType::kI1:
      return {.integer = static_cast<int8_t>(reader.U8())};
    case ElementType::kU1:
      return {.integer = reader.U8()};
    case ElementType::kI2:
      return {.integer = static_cast<int16_t>(reader.U16())};
    case ElementType::kChar:
    case ElementType::kU2:
      return {.integer = reader.U16()};
    case ElementType::kI4:
      return {.integer = static_cast<int32_t>(reader.U32())};
    case ElementType::kU4:
      return {.integer = reader.U32()};
    case ElementType::kI8:
    case ElementType::kU8:
      return {.integer = static_cast<int64_t>(reader.U64())};
    case ElementType::kR4:
      return {.real = std::bit_cast<float>(reader.U32())};
    case ElementType::kR8:
      return {.real = std::bit_cast<double>(reader.U64())};
    default:
      Fail(reader.where(), "a value cannot have element type {}", static_cast<uint8_t>(type));
  }
}

ConstantValue Constant::value() const {
  const auto type = static_cast<ElementType>(U16At("Type") & 0xFF);  // The high byte is padding.
  ByteReader blob = BlobAt("Value");
  switch (type) {
    case ElementType::kClass:
      return {};
    case ElementType::kString:
      // An odd last byte is no code unit; the runtimes ignore it too.
      return {{}, type, blob.Take(blob.rest().size() / 2 * 2)};
    default:
      return {ReadPrimitive(type, blob), type, {}};
  }
}

}  // namespace zmeta::metadata
