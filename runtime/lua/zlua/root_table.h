// The global `CSharp`, and the assembly tables in it.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

void PushRootTable(Environment& environment, lua_State* L);

}  // namespace zmeta::lua
