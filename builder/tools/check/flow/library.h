// The functions of `zlua`, of `xlua` and of Lua itself that make types or change what names mean.
#pragma once

#include <string_view>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// Whether a kLibrary value's path is `zlua`, `zlua.types` or `xlua`.
bool IsLibraryTable(std::string_view path);

// `library.key`
Value IndexLibrary(Context& context, const Value& library, std::string_view key);

Values CallLibrary(Context& context, const Value& function, Values& arguments);

}  // namespace zmeta::check
