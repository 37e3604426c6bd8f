// Coroutines as the IEnumerator that Unity's StartCoroutine takes.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

// Pushes the enumerator of the coroutine at that absolute index. It is the same object for as long
// as C# keeps it, so StopCoroutine finds it.
void PushRoutine(Environment& environment, lua_State* L, int index);

}  // namespace zmeta::lua
