// What a Player keeps beyond the uses that were followed.
#pragma once

#include <functional>
#include <string_view>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// Adds all of a type to the context's usage, with what it inherits and what its calls may need.
void KeepWhole(Context& context, Type& definition);

// The same for each type that can be opened and, unless `is_exact`, for each that has
// [LuaCallCSharp] or [ReflectionUse].
void KeepMarked(Context& context, bool is_exact);

// The same for all that a pattern covers, by the name of an assembly, a type or `Type.Member`.
// Returns whether it covered anything.
bool KeepMatching(Context& context, const std::function<bool(std::string_view)>& matches);

// Adds the types that scripts mention, with their constructors and the static members of any name
// that they mention. Returns the instance members of such names. Those are needed only of the types
// that the Player has anyway, since no script can get an object of any other.
Usage KeepByName(Context& context);

}  // namespace zmeta::check
