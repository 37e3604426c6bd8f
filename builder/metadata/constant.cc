#include "builder/metadata/constant.h"

namespace zmeta::metadata {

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
