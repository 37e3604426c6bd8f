// The names in `zlua`, `zlua.types` and `xlua`.
#pragma once

#include <string_view>

#include "builder/tools/check/context.h"

namespace zmeta::check {

// Whether a kLibrary value's path is one of those three.
bool IsLibraryTable(std::string_view path);

// Whether it is a function of xLua's that only raises an error here.
bool IsRefused(std::string_view path);

// `library.key`
Value IndexLibrary(Context& context, const Value& library, std::string_view key);

}  // namespace zmeta::check
