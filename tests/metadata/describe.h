#pragma once

#include <string>

#include "builder/metadata/image.h"

namespace zmeta::metadata {

// Text that holds no row numbers, so images that differ only in layout read the same.
std::string Describe(const Image& image, const TypeSig& type);
std::string Describe(const Image& image, const MethodSig& method);
std::string Describe(const AttributeArguments& arguments);

// Reads every row, signature, constant and attribute. Attributes that hold an enum are decoded
// only up to it, since its width may be known only to another assembly.
std::string Describe(const Image& image);

}  // namespace zmeta::metadata
