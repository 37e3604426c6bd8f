// Methods as Lua functions: a direct closure for one candidate, a dispatcher for several.
#pragma once

#include <optional>

#include "runtime/lua/calls/overloads.h"

namespace zmeta::lua {

// If there are several candidates, the list must lie in the arena. `origin` is the type that the
// script took them from. The closure's first argument is the receiver for an instance method, and
// the type table for a constructor.
void PushMethods(lua_State* L, TypeView& origin, Candidates candidates);

// What a closure from PushMethods calls.
struct MethodClosure {
  Candidates candidates() const {
    return direct ? direct->member().alone() : dispatcher->candidates();
  }

  TypeView* origin;
  Method* direct;  // Either this is null, or the next.
  Overloads* dispatcher;
};
std::optional<MethodClosure> ToMethodClosure(lua_State* L, int index);

// A closure that calls an extension method if none of those instance methods fits. ToMethodClosure
// gives just the instance methods. The list must lie in the arena.
void PushMethodsThenExtensions(lua_State* L, const MethodClosure& members, Candidates extensions);

}  // namespace zmeta::lua
