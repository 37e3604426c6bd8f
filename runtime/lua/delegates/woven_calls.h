// Calls from the code that runtime/weaver adds: to a hot fix, or to a table that is an interface.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

// The function or table is the only value on the stack. `type` is that field of the frame.
// Returns whether the script has changed `self`.
bool CallWoven(Environment& environment, lua_State* L, void** type);

}  // namespace zmeta::lua
