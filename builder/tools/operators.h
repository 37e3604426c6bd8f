// The C# operators that Lua's reach.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace zmeta::tools {

struct Operator {
  std::string_view symbol;
  size_t operand_count;
  std::string_view method;
  // The name in lua-language-server's `@operator`, which has none for comparisons.
  std::string_view annotation = {};
  // Lua evaluates `a > b` as `b < a`.
  bool swaps = false;
};

inline constexpr std::array<Operator, 18> kOperators = {{
    {"+", 2, "op_Addition", "add"},
    {"-", 2, "op_Subtraction", "sub"},
    {"*", 2, "op_Multiply", "mul"},
    {"/", 2, "op_Division", "div"},
    {"%", 2, "op_Modulus", "mod"},
    {"-", 1, "op_UnaryNegation", "unm"},
    {"==", 2, "op_Equality"},
    {"~=", 2, "op_Equality"},
    {"<", 2, "op_LessThan"},
    {"<=", 2, "op_LessThanOrEqual"},
    {">", 2, "op_LessThan", "", true},
    {">=", 2, "op_LessThanOrEqual", "", true},
    {"&", 2, "op_BitwiseAnd", "band"},
    {"|", 2, "op_BitwiseOr", "bor"},
    {"~", 2, "op_ExclusiveOr", "bxor"},
    {"~", 1, "op_OnesComplement", "bnot"},
    {"<<", 2, "op_LeftShift", "shl"},
    {">>", 2, "op_RightShift", "shr"},
}};

}  // namespace zmeta::tools
