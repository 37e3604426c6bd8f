// The way to the reload of runtime/devtools, which a release build of the library lacks.
#pragma once

#include "runtime/lua/zlua/library.h"

namespace zmeta::lua {

inline constinit LibraryFunction* reload_tool = nullptr;

}  // namespace zmeta::lua
