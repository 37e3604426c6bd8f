// A state for scripts that the game does not trust. docs/sandbox.md says what is promised.
//
// Three parts keep that promise. binding/policy.h decides which C# a script may use, state/limits.h
// stops a call that takes too much, and this folder leaves Lua's own libraries only what is safe.
#pragma once

#include <string_view>

#include "runtime/lua/state/limits.h"

namespace zmeta::lua {

struct SandboxSettings {
  std::string_view allowed;
  std::string_view denied;
  Limits::Amounts limits;
};

// For a state that zmeta has made, and in which no script has run. It may throw or raise.
void MakeSandbox(lua_State* L, Environment& environment, const SandboxSettings& settings);

}  // namespace zmeta::lua
