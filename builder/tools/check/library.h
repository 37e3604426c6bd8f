// The functions of `zlua`, of `xlua` and of Lua itself that make types or change what names mean.
#pragma once

#include "builder/tools/check/context.h"

namespace zmeta::check {

Values CallLibrary(Context& context, const Value& function, Values& arguments);

}  // namespace zmeta::check
