// From a name in a script to a member of a type, for the static and the instance indexers alike.
#pragma once

#include <string_view>

#include "runtime/lua/state/dialect.h"

namespace zmeta::lua {

// Asks the plan, and pushes one value. A miss allocates nothing.
Found PushPlannedMember(lua_State* L, TypeView& view, Scope scope, std::string_view name);

// For a write to a name that is no field or property.
[[noreturn]] void FailAsUnassignable(lua_State* L, TypeView& view, Scope scope, int key,
                                     Found found);

}  // namespace zmeta::lua
