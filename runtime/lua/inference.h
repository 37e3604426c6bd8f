// Type arguments for a generic method that is called without any.
#pragma once

#include "runtime/lua/method.h"

namespace zmeta::lua {

// The closed method, or null if the arguments leave a type open or break a constraint.
MemberBinding* Infer(Environment& environment, lua_State* L, MemberBinding& open,
                     Arguments arguments);

// How much of a closed method's parameter types was filled in for generic parameters. The less,
// the more specific the method is.
int CountOpenParts(const MemberBinding& member);

}  // namespace zmeta::lua
