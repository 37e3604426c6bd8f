// What scripts can do with an array: read and write its elements, count them, and copy them out.
#pragma once

#include <string_view>

#include "runtime/lua/state/type_view.h"

namespace zmeta::lua {

// `get` and `set` of one array type. They take the array, its indices and any value.
class Elements;
Elements& NewElements(TypeView& view);
int GetElement(lua_State* L, Elements& elements);
int SetElement(lua_State* L, Elements& elements);

// Pushes `get` or `set`, if the type is an array and that is the name.
bool PushArrayMethod(lua_State* L, TypeView& view, std::string_view name);

// __len, zlua.to_bytes and zlua.to_table.
int CountElements(lua_State* L, Environment& environment);
int ToBytes(lua_State* L, Environment& environment);
int ToTable(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
