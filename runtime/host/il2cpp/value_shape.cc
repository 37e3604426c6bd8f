#include "runtime/host/il2cpp/value_shape.h"

#include <algorithm>

#include "runtime/host/il2cpp/layout.h"
#include "runtime/host/il2cpp/metadata.h"
#include "runtime/host/il2cpp/typed_entry.h"

namespace zmeta::host::il2cpp {
namespace {

constexpr int kExplicitLayout = 0x10;

ValueShape EmptyShapeOf(Class* klass) {
  uint32_t alignment = 0;
  const auto size = static_cast<uint32_t>(api.class_value_size(klass, &alignment));
  return ValueShape::Struct(size, std::max(alignment, 1U));
}

// Adds the struct that lies at `start`, and returns its size. IL2CPP spells an explicit offset and
// an explicit size with arrays of bytes, which the ABIs take as integers.
uint32_t AddStruct(Class* klass, uint32_t start, const SizeQuery& is_sized, ValueShape& shape) {
  const ValueShape own = EmptyShapeOf(klass);
  const bool is_explicit = (api.class_get_flags(klass) & kExplicitLayout) != 0;
  uint32_t end = 0;
  void* cursor = nullptr;
  while (Field* field = api.class_get_fields(klass, &cursor)) {
    if (IsStatic(field)) continue;
    const auto offset = static_cast<uint32_t>(api.field_get_offset(field) - kObjectHeaderSize);
    if (is_explicit) shape.AddByteArray(start, offset);
    const Type* type = api.field_get_type(field);
    if (StorageOf(type) == Storage::kStruct) {
      const uint32_t size = AddStruct(api.class_from_type(type), start + offset, is_sized, shape);
      end = std::max(end, offset + size);
    } else {
      const ValueShape scalar = ShapeOf(type, is_sized);
      shape.AddScalar(start + offset, scalar);
      end = std::max(end, offset + scalar.size);
    }
  }
  // An explicit size matters only to floats that would otherwise travel in floating registers.
  // On the web it matters only to a lone scalar, which would otherwise travel by itself.
  const bool may_matter =
      NativeAbi() == Abi::kWasm32
          ? shape.scalar_count == 1 && own.size == shape.size
          : (shape.has_float || shape.has_double) && shape.size <= 4 * sizeof(double);
  const bool is_padded = end == 0 || end + own.alignment <= own.size;
  if (is_padded || (may_matter && HasExplicitSize(klass, is_sized))) {
    shape.AddByteArray(start, own.size);
  }
  return own.size;
}

}  // namespace

ValueShape ShapeOf(const Type* type, const SizeQuery& is_sized) {
  switch (StorageOf(type)) {
    case Storage::kVoid:
      return {};
    case Storage::kInt8:
      return ValueShape::Signed(sizeof(int8_t));
    case Storage::kUInt8:
      return ValueShape::Integer(sizeof(uint8_t));
    case Storage::kInt16:
      return ValueShape::Signed(sizeof(int16_t));
    case Storage::kUInt16:
      return ValueShape::Integer(sizeof(uint16_t));
    case Storage::kInt32:
      return ValueShape::Integer(sizeof(int32_t));
    case Storage::kInt64:
      return ValueShape::Integer(sizeof(int64_t));
    case Storage::kNativeInt:
    case Storage::kAddress:
      return ValueShape::Integer(sizeof(void*));
    case Storage::kFloat:
      return ValueShape::Floating(sizeof(float));
    case Storage::kDouble:
      return ValueShape::Floating(sizeof(double));
    case Storage::kStruct:
      break;
  }
  Class* klass = api.class_from_type(type);
  ValueShape shape = EmptyShapeOf(klass);
  AddStruct(klass, 0, is_sized, shape);
  return shape;
}

}  // namespace zmeta::host::il2cpp
