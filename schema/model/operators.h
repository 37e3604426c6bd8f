// The C# operators that Lua's operators reach.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "schema/model/members.h"
#include "schema/traits.h"

namespace zmeta {

struct Operator {
  std::string_view method;
  const char* metamethod;
  std::string_view symbol;  // In Lua, which rewrites `a > b`, `a >= b` and `a ~= b` to use these.
  int operand_count = 2;
  bool is_comparison = false;
};

inline constexpr size_t kEqualityOperator = 0;
inline constexpr auto kOperators = std::to_array<Operator>({
    {"op_Equality", "__eq", "==", 2, true},
    {"op_LessThan", "__lt", "<", 2, true},
    {"op_LessThanOrEqual", "__le", "<=", 2, true},
    {"op_Addition", "__add", "+"},
    {"op_Subtraction", "__sub", "-"},
    {"op_Multiply", "__mul", "*"},
    {"op_Division", "__div", "/"},
    {"op_Modulus", "__mod", "%"},
    {"op_UnaryNegation", "__unm", "-", 1},
    {"op_BitwiseAnd", "__band", "&"},
    {"op_BitwiseOr", "__bor", "|"},
    {"op_ExclusiveOr", "__bxor", "~"},
    {"op_OnesComplement", "__bnot", "~", 1},
    {"op_LeftShift", "__shl", "<<"},
    {"op_RightShift", "__shr", ">>"},
});
static_assert(kOperators.size() == traits::kOperatorCount &&
                  std::equal(kOperators.begin(), kOperators.end(), traits::kNames.begin(),
                             [](const Operator& a, std::string_view b) { return a.method == b; }),
              "a plan's traits have one bit for each operator, in this order");

// Bit n is set if the type declares or inherits kOperators[n]. The plan knows, so no name is
// sought.
inline uint32_t OperatorsOf(const Type& type) {
  return type.is_open() ? 0 : type.traits(traits::kAnyOperator);
}
inline bool HasOperator(const Type& type, size_t which) {
  return !type.is_open() && type.traits(1U << which) != 0;
}

// The overloads of kOperators[which]. With a faulty plan, there may be none despite HasOperator.
inline Candidates FindOperator(TypeSystem& types, Type& type, size_t which) {
  if (!HasOperator(type, which)) return {};
  return FindMethods(types, type, Scope::kStatic, kOperators[which].method);
}

}  // namespace zmeta
