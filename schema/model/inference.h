// Type arguments for a generic method that is called without any.
#pragma once

#include <span>

#include "schema/model/ranking.h"

namespace zmeta {

// The closed method, or null if the arguments leave a type open or break a constraint.
Member* Infer(Ranker& ranker, Member& open, std::span<const LuaValue> arguments);

// How many parts of a closed method's parameter types were filled in for generic parameters. The
// fewer, the more specific the method is.
int CountFilledInParts(const Member& member);

}  // namespace zmeta
