// Calls, operators and loops.
#pragma once

#include <string_view>

#include "builder/tools/check/context.h"

namespace zmeta::check {

// With `has_colon`, the first argument is what stands before the colon. Functions among the
// arguments are told which delegates they become.
Values Call(Context& context, const Value& callee, Values& arguments, bool has_colon);

// One operand or two.
Value Operate(Context& context, std::string_view symbol, Values operands);

// The variables of a loop over `pairs(collection)`.
Values Iterate(Context& context, const Value& collection);

// The parameters of a function that C# calls through a delegate.
Values CallbackParameters(Context& context, const Value& function);

}  // namespace zmeta::check
