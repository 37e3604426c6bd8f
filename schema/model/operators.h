// The C# operators that Lua's operators reach.
#pragma once

#include <array>
#include <string_view>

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

}  // namespace zmeta
