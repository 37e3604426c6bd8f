// What the debugger's scripts ask about C# values and C# frames. They ask the plans, and use no
// metamethod, so only reading a property runs any of the game's code.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::debugger {

// Adds functions to the table on top of the stack. variables.lua describes them.
void SetCSharpNatives(lua_State* L, lua::Environment& environment);

}  // namespace zmeta::debugger
