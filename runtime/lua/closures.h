// Methods as Lua functions: a direct closure for one candidate, a dispatcher for several.
#pragma once

#include <optional>

#include "runtime/lua/overloads.h"

namespace zmeta::lua {

// Several `candidates` must lie in the arena. `origin` is the type that the script took them from.
// The first value of a call is the receiver of an instance method, and the type table for a
// constructor.
void PushMethods(lua_State* L, Facade& origin, Overloads::Candidates candidates);

// What a closure from PushMethods calls.
struct MethodClosure {
  Facade* origin;
  Method* direct;  // Either this is null, or the next.
  Overloads* dispatcher;
};
std::optional<MethodClosure> ToMethodClosure(lua_State* L, int index);

}  // namespace zmeta::lua
