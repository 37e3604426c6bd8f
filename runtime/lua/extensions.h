// Extension methods, which answer for a name that no instance member has.
#pragma once

#include "runtime/lua/environment.h"

namespace zmeta::lua {

// Adds a class's extension methods, and forgets the closures that were made without them.
void UseExtensions(Environment& environment, lua_State* L, TypeBinding& type);

// Pushes a closure of those of this name that extend the type, if there are any.
bool PushExtension(lua_State* L, Facade& facade, std::string_view name);

// Whether the value is a closure from PushExtension.
bool IsExtension(Environment& environment, lua_State* L, int index);

}  // namespace zmeta::lua
