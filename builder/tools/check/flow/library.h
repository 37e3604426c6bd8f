// The functions of `zlua`, of `xlua` and of Lua itself that make types, close generics or change
// what names mean.
#pragma once

#include <string_view>
#include <vector>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// The type that a type table, a System.Type or a type's name stands for.
Type* ToType(Context& context, const Value& value);
// The same, and it reports a name that no type has.
Type* RequireType(Context& context, const Value& value);
std::vector<Type*> ToTypes(Context& context, const Values& values, size_t first);

void CheckTypeArgumentCount(Context& context, Type& definition, size_t count);

// These take the arguments from `first` on.
Type* CloseType(Context& context, Type& open, const Values& arguments, size_t first);
Value CloseMethods(Context& context, const Value& open, const Values& arguments, size_t first);

// `library.key`
Value IndexLibrary(Context& context, const Value& library, std::string_view key);

Values CallLibrary(Context& context, const Value& function, Values& arguments);

}  // namespace zmeta::check
