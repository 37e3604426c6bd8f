// Types as arguments, and the generic types and methods that scripts close with them.
#pragma once

#include <vector>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// The type that a type table, a System.Type or a type's name stands for.
Type* ToType(Context& context, const Value& value);
std::vector<Type*> ToTypes(Context& context, const Values& values, size_t first);

void CheckTypeArgumentCount(Context& context, Type& definition, size_t count);

// These take the arguments from `first` on.
Type* CloseType(Context& context, Type& open, const Values& arguments, size_t first);
Value CloseMethods(Context& context, const Value& open, const Values& arguments, size_t first);

}  // namespace zmeta::check
