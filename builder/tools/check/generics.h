// Types as arguments, and the generic types and methods that scripts close with them.
#pragma once

#include "builder/tools/check/context.h"

namespace zmeta::check {

// A type table, a System.Type, or a plain name with or without its assembly.
const ScriptType* ToType(Context& context, const Value& value);
TypeList ToTypes(Context& context, const Values& values, size_t first);

void CheckTypeArgumentCount(Context& context, const ScriptType& definition, size_t count);

// These take the arguments from `first` on.
const ScriptType* CloseType(Context& context, const ScriptType& definition, const Values& arguments,
                            size_t first);
Value CloseMethods(Context& context, const Value& open, const Values& arguments, size_t first);

}  // namespace zmeta::check
