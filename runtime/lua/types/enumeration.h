// `pairs` and `zlua.each` over an IEnumerable.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

// Returns the four values of a generic `for`. The last disposes of the enumerator.
int Each(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
