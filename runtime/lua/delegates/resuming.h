// What zmeta does before it resumes a script's coroutine.
#pragma once

#include "runtime/lua/delegates/await.h"
#include "runtime/lua/state/limits.h"

namespace zmeta::lua {

// Each coroutine counts its own way to the hook, so a sandbox would see none of many short turns.
// It may raise.
inline void SpendOnTurn(Environment& environment, lua_State* L) {
  constexpr uint64_t kCostOfTurn = 100;
  if (environment.limits != nullptr) environment.limits->Spend(L, kCostOfTurn);
}

// From now on, no tick resumes the coroutine. The index must not be relative to the top.
inline void MarkAsRoutine(Environment& environment, lua_State* L, int index) {
  PushRoutines(environment, L);
  lua_pushvalue(L, index);
  lua_pushboolean(L, 1);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

}  // namespace zmeta::lua
