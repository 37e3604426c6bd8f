// Names that are not members: the way from a root global to a type, and the names that scripts add
// to what C# has, which are therefore not missing.
#pragma once

#include <string_view>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// `CSharp[name]`
Value FindAssembly(Context& context, std::string_view name);

// `CSharp.Assembly[name]`
Value FindType(Context& context, const Value& assembly, std::string_view name);

// `CS.A.B[name]`
Value FindInNamespace(Context& context, const Value& name_space, std::string_view name);

// `rawset(owner, name, ...)`, or an assignment that has that effect.
void AddName(Context& context, const Value& owner, const Value& name);

// `zlua.register_method(name, method)`
void RegisterMethod(Context& context, const Value& name, const Value& method);

// `metatable[key] = ...`, for the metatable of a type or an object.
void PatchMetatable(Context& context, const Value& metatable, const Value& key);

// Whether a script may have added any name to `CSharp`, an assembly, a namespace or a library.
bool HasComputedNames(const Context& context, const Value& table);

// Whether a script may have given a type or an object that member, other than by AddName with it.
bool MayHaveGained(Context& context, const Value& owner, std::string_view name, bool is_write);

}  // namespace zmeta::check
