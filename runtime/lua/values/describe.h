// Lua values as error messages name them.
#pragma once

#include <string>
#include <string_view>

#include "runtime/lua/state/instance.h"

namespace zmeta::lua {

// "nil", "string", "integer 300" or "Game.Shop".
std::string Describe(Environment& environment, lua_State* L, int index);

// Throws "expected X, got Y".
[[noreturn]] void FailAsMismatch(Environment& environment, lua_State* L, int index,
                                 std::string_view expected);

inline Instance& RequireInstance(Environment& environment, lua_State* L, int index) {
  Instance* instance = ToInstance(L, index);
  if (instance == nullptr) FailAsMismatch(environment, L, index, "a C# object");
  return *instance;
}

// For a name that cannot be set. Frameworks for xLua know that error by how it ends, and
// then keep the value in a table of their own.
[[noreturn]] void FailToSet(Environment& environment, std::string_view problem,
                            std::string_view name);

}  // namespace zmeta::lua
