// Calls of methods, types and library functions, and Lua's operators, which call C#'s.
#pragma once

#include <string_view>

#include "builder/tools/check/flow/context.h"
#include "schema/model/operators.h"

namespace zmeta::check {

// With `has_colon`, the first argument is what stands before the colon. Functions among the
// arguments are told which delegates they become.
Values Call(Context& context, const Value& callee, Values& arguments, bool has_colon);

// One operand or two.
Value Operate(Context& context, std::string_view symbol, Values operands);

// Null if C# has none for that symbol of Lua's.
const Operator* OperatorOf(std::string_view symbol, size_t operand_count);

}  // namespace zmeta::check
