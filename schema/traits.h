// What a plan says of a type's tables of names, so that the runtime need not search them for names
// that most types lack. Released plans depend on the meaning of each bit.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "schema/format.h"

namespace zmeta::traits {

// Bit n says that name n leads to methods, which may be inherited. The operators come first.
inline constexpr size_t kOperatorCount = 15;
// clang-format off
inline constexpr auto kNames = std::to_array<std::string_view>({
    "op_Equality", "op_LessThan", "op_LessThanOrEqual", "op_Addition", "op_Subtraction",
    "op_Multiply", "op_Division", "op_Modulus", "op_UnaryNegation", "op_BitwiseAnd", "op_BitwiseOr",
    "op_ExclusiveOr", "op_OnesComplement", "op_LeftShift", "op_RightShift", "get_Item", "set_Item",
});
// clang-format on

inline constexpr uint32_t kAnyOperator = (1U << kOperatorCount) - 1;
inline constexpr uint32_t kIndexGetter = 1U << kOperatorCount;
inline constexpr uint32_t kIndexSetter = kIndexGetter << 1;
// A method may be listed under an alias, in either scope.
inline constexpr uint32_t kAliases = 1U << kNames.size();

// Those of the `wanted` bits for whose name `has_methods(Scope, std::string_view)` holds.
template <typename HasMethods>
uint32_t OfNames(uint32_t wanted, HasMethods has_methods) {
  uint32_t found = 0;
  for (size_t n = 0; n < kNames.size(); ++n) {
    const Scope scope = n < kOperatorCount ? Scope::kStatic : Scope::kInstance;
    if ((wanted >> n & 1) != 0 && has_methods(scope, kNames[n])) found |= 1U << n;
  }
  return found;
}

}  // namespace zmeta::traits
