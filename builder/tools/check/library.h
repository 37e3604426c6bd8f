// The functions of `zlua`, of `xlua` and of Lua itself that make types or change what names mean.
#pragma once

#include "builder/tools/check/context.h"

namespace zmeta::check {

// `library.key`
Value IndexLibrary(Context& context, const Value& library, std::string_view key);

Values CallLibrary(Context& context, const Value& function, Values& arguments);

// Closes a generic type with the arguments from `first` on.
const ScriptType* CloseType(Context& context, const ScriptType& definition, const Values& arguments,
                            size_t first);

}  // namespace zmeta::check
