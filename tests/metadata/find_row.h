#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "builder/metadata/image.h"

namespace zmeta::metadata {

inline std::string_view SimpleName(std::string_view name) { return name; }
inline std::string_view SimpleName(const TypeName& name) { return name.name; }

template <typename T>
T FindRow(const Rows<T>& rows, std::string_view name) {
  for (const T row : rows) {
    if (SimpleName(row.name()) == name) return row;
  }
  throw std::out_of_range("no row is called " + std::string(name));
}

template <typename T>
T FindRow(const Image& image, std::string_view name) {
  return FindRow(image.All<T>(), name);
}

inline std::optional<CustomAttribute> FindAttribute(const Rows<CustomAttribute>& attributes,
                                                    const TypeName& name) {
  for (const CustomAttribute attribute : attributes) {
    if (attribute.type_name() == name) return attribute;
  }
  return std::nullopt;
}

}  // namespace zmeta::metadata
