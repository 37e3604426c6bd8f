// Lua functions that give C# a task, as its own async methods do.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

// As lua_call with one result, which is a `task`: a Task or a Task<T>. The function runs in a new
// coroutine until it first waits. What it returns or raises, then or later, completes the task.
void CallAsynchronously(Environment& environment, lua_State* L, int argument_count, Type& task);

}  // namespace zmeta::lua
