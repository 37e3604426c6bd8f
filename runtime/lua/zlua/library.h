// The global `zlua`. docs/lua.md describes its functions.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

void PushLibrary(Environment& environment, lua_State* L);

using LibraryFunction = int(lua_State* L, Environment& environment);

struct NamedFunction {
  const char* name;
  LibraryFunction* body;
};

// Whether the functions are exactly those that the tools know of, from schema/model/libraries.h.
constexpr bool HasNames(std::span<const NamedFunction> functions,
                        std::span<const std::string_view> names) {
  return std::equal(functions.begin(), functions.end(), names.begin(), names.end(),
                    [](const NamedFunction& f, std::string_view name) { return f.name == name; });
}

// Pushes a table of the functions, and makes each one's errors start with its name.
void PushFunctions(Environment& environment, lua_State* L,
                   std::span<const NamedFunction> functions);

// The functions of `zlua`.

LibraryFunction TypeOf, GetTypeFromName, MakeGenericType, MakeVectorType, MakeArrayType,
    SpellSignature;
LibraryFunction NewVectorOfElements, NewVectorOfType, NewArrayOfElements, NewArrayOfType;
LibraryFunction Box, Unbox, Cast, ToDelegate, GetOpaqueValue, SetOpaqueValue;
LibraryFunction MakeGenericMethod, RegisterMethod, UseExtensionsOf;

// Their arguments. Each of the readers below throws if the value is of another kind.

inline constexpr int kFirst = 1;
inline constexpr int kSecond = 2;
inline constexpr int kThird = 3;

// A type table or a type name.
Type& TypeArgument(Environment& environment, lua_State* L, int index);
Type& TypeArgument(Environment& environment, lua_State* L, int index, TypeKind kind,
                   const char* noun);
// All from `first` on.
std::vector<Type*> TypeArguments(Environment& environment, lua_State* L, int first);
lua_Integer IntegerArgument(Environment& environment, lua_State* L, int index);
std::string_view StringArgument(Environment& environment, lua_State* L, int index);

}  // namespace zmeta::lua
