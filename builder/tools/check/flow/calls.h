// Calls of methods, types and library functions.
#pragma once

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// With `has_colon`, the first argument is what stands before the colon. Functions among the
// arguments are told which delegates they become.
Values Call(Context& context, const Value& callee, Values& arguments, bool has_colon);

}  // namespace zmeta::check
