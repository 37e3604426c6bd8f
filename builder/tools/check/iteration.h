// Loops over C# collections.
#pragma once

#include "builder/tools/check/context.h"

namespace zmeta::check {

// The variables of a loop over `pairs(collection)`.
Values Iterate(Context& context, const Value& collection);

}  // namespace zmeta::check
