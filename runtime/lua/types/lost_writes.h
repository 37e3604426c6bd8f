// `body.Position.x = 9` would change a copy of the struct that nothing holds.
#pragma once

#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/vm/temporaries.h"

namespace zmeta::lua {

// xLua lets such a write pass, and scripts that were written for it must keep running.
inline bool RefusesLostWrites(const TypeView& view) {
  return IsValueType(view.type.kind) && view.environment.dialect->name() == DialectName::kZLua;
}

// These two are for the receiver of the running __newindex.
bool IsCopyThatNothingHolds(lua_State* L);
// Throws, unless the member is a property whose setter leaves the struct itself as it was. Such a
// setter may reach an object that the struct refers to, as those of Unity's particle modules do.
void AssignIntoCopy(lua_State* L, Accessor& member);

}  // namespace zmeta::lua
