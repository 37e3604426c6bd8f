// From a name in a script to a member of a type, for the static and the instance indexers alike.
#pragma once

#include "runtime/lua/accessor.h"

namespace zmeta::lua {

enum class Found {
  kNothing,   // Nil was pushed.
  kValue,     // A closure or a constant.
  kAccessor,  // An Accessor, as light userdata.
};

// Asks the plan, and pushes one value. A miss allocates nothing.
Found PushPlannedMember(lua_State* L, Facade& facade, Scope scope, std::string_view name);

inline Accessor& TopAccessor(lua_State* L) {
  return *static_cast<Accessor*>(lua_touserdata(L, -1));
}

// Pops a table, and stores in it the value below, under the key at `key`.
inline void Memoize(lua_State* L, int key) {
  lua_pushvalue(L, key);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

// For a write to a name that is no field or property.
[[noreturn]] void FailAsUnassignable(lua_State* L, Facade& facade, Scope scope, int key,
                                     Found found);

}  // namespace zmeta::lua
