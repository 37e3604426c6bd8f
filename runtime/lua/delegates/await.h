// Coroutines that wait for a Task, or for anything else that C# can await.
//
// A waiting coroutine is a held value, whose holder hangs from what it awaits. So a tick costs only
// what has completed, and a coroutine whose task nothing can complete is garbage, as in C#.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

// zlua.await
int Await(lua_State* L, Environment& environment);

// Pushes a table whose weak keys are the coroutines that an enumerator has resumed. No tick
// resumes those, since it would lose what they yield, and would go on after StopCoroutine.
void PushRoutines(Environment& environment, lua_State* L);

// Makes due the coroutines whose tasks are done.
void GatherAwaiters(Environment& environment);

// Resumes those that are due, oldest first, until one fails. Returns a report and a value for each
// of that one's errors, as delegates/failures.h describes them. Returns nothing once none is due.
int ResumeAwaiters(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
