// Chooses among the overloads of a method, by the arguments of one call.
#pragma once

#include <span>

#include "schema/model/ranking.h"

namespace zmeta {

using Candidates = std::span<Member* const>;

// The best candidate, or null if none fits. A tie goes to the earlier one. A generic method comes
// back closed over the type arguments that were inferred for it.
Member* ChooseOverload(Ranker& ranker, Candidates candidates, std::span<const LuaValue> arguments);

// Settles Pairing::kEither: whether the last argument is the `params` array, or its one element.
Pairing PairLastArgument(Ranker& ranker, const Signature& signature, const LuaValue& last);

}  // namespace zmeta
