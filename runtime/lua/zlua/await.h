// Coroutines that wait for Tasks.
//
// A waiting coroutine is a held value, whose holder hangs from its task. So a tick costs only what
// has completed, and a coroutine whose task nothing can complete is garbage, as in C#.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

// zlua.await
int Await(lua_State* L, Environment& environment);

// Resumes each coroutine whose task is done, oldest first. Returns the errors of those that failed,
// or nil.
int ResumeAwaiters(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
