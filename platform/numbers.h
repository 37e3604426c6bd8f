// What C++20 has for integers, and the library of Unity 2022.3's NDK lacks.
#pragma once

namespace zmeta {

// As std::in_range.
template <typename Target, typename Number>
constexpr bool InRange(Number number) {
  const auto converted = static_cast<Target>(number);
  return static_cast<Number>(converted) == number && (converted > 0) == (number > 0);
}

}  // namespace zmeta
