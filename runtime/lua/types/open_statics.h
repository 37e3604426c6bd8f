// In xLua a type's static methods are ordinary fields of its table. So in that dialect, scripts may
// replace them and list them.
#pragma once

#include <string_view>

#include "runtime/lua/state/dialect.h"

namespace zmeta::lua {

inline bool HasOpenStatics(const TypeView& view) {
  return view.environment.dialect->name() == DialectName::kXLua;
}

// For a __newindex whose key names a static method. The types that inherit the method get the
// replacement too, and nil brings the method back.
[[gnu::cold]] void ReplaceStaticMethod(lua_State* L, TypeView& view);
// Pushes nothing unless a script has replaced the method that kKey names.
bool PushReplacedMethod(lua_State* L, TypeView& view);

// A type table's __pairs.
[[gnu::cold]] int ListStatics(lua_State* L, TypeView& view);

}  // namespace zmeta::lua
