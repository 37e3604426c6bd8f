// Finds `op_Implicit` operators.
#pragma once

#include "runtime/lua/environment.h"

namespace zmeta::lua {

// The operator that takes the Lua value to `target`, with only built-in conversions on either side
// of it; or null. Decimal's own operators serve for numbers.
MemberBinding* FindUserConversion(Environment& environment, lua_State* L, int index,
                                  TypeBinding& target);

bool HasUserConversion(Binder& binder, TypeBinding& from, TypeBinding& to);

}  // namespace zmeta::lua
