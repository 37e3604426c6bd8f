// Lua's operators on C# objects.
#pragma once

#include <string_view>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// One operand or two.
Value Operate(Context& context, std::string_view symbol, Values operands);

}  // namespace zmeta::check
