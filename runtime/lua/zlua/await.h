// Coroutines that wait for Tasks. Each tick polls the tasks, so C# never calls in from its threads.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

// zlua.await
int Await(lua_State* L, Environment& environment);

// False as long as no coroutine has ever waited, so that a tick has nothing to do.
bool HasAwaited(Environment& environment);

// Resumes each coroutine whose task is done, oldest first. Returns how many still wait, then the
// errors of those that failed, or nil.
int ResumeAwaiters(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
