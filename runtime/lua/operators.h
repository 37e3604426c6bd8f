// C#'s operators as metamethods.
#pragma once

#include "runtime/lua/environment.h"

namespace zmeta::lua {

// Adds those that the type has to the metatable on top of the stack.
void SetOperators(lua_State* L, Facade& facade);

// __eq, and zlua.is_null.
int AreEqual(lua_State* L, Environment& environment);
int IsNull(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
