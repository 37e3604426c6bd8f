// The global `zlua`. docs/lua.md describes its functions.
#pragma once

#include "runtime/lua/environment.h"

namespace zmeta::lua {

void PushLibrary(Environment& environment, lua_State* L);

// What they throw is prefixed with their name.
using LibraryFunction = int(lua_State* L, Environment& environment);

LibraryFunction TypeOf, GetTypeFromName, MakeGenericType, MakeVectorType, MakeArrayType,
    SpellSignature;
LibraryFunction NewVectorOfElements, NewVectorOfType, NewArrayOfElements, NewArrayOfType;
LibraryFunction Box, Unbox, Cast, ToDelegate, GetOpaqueValue, SetOpaqueValue;
LibraryFunction MakeGenericMethod, RegisterMethod, UseExtensionsOf;

// Their arguments. Each reader throws unless the value is of the kind.

inline constexpr int kFirst = 1;
inline constexpr int kSecond = 2;
inline constexpr int kThird = 3;

// A type table or a type name.
TypeBinding& TypeArgument(Environment& environment, lua_State* L, int index);
TypeBinding& TypeArgument(Environment& environment, lua_State* L, int index, TypeKind kind,
                          const char* noun);
// All from `first` on.
std::vector<TypeBinding*> TypeArguments(Environment& environment, lua_State* L, int first);
lua_Integer IntegerArgument(Environment& environment, lua_State* L, int index);
std::string_view StringArgument(Environment& environment, lua_State* L, int index);

}  // namespace zmeta::lua
