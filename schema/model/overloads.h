// Chooses among the overloads of a method, by the arguments of one call.
#pragma once

#include <optional>
#include <span>

#include "schema/model/ranking.h"

namespace zmeta {

struct Choice {
  // The best candidate, or null. A tie goes to the earlier one. A generic method comes back closed
  // over the type arguments that were inferred for it.
  Member* member = nullptr;
  // If there is none because an argument could mean an enum or something else, its position.
  std::optional<size_t> unclear{};
};
// With `extensions`, the candidates are instance methods and the first argument is their receiver.
Choice ChooseOverload(Ranker& ranker, Candidates candidates, std::span<const LuaValue> arguments,
                      Candidates extensions = {});

// Settles Pairing::kEither: whether the last argument is the `params` array, or its one element.
Pairing PairLastArgument(Ranker& ranker, const Signature& signature, const LuaValue& last);

// Type arguments for a generic method that is called without any.
// The closed method, or null if the arguments leave a type open or break a constraint.
Member* Infer(Ranker& ranker, Member& open, std::span<const LuaValue> arguments);

// How many parts of a closed method's parameter types were filled in for generic parameters. The
// fewer, the more specific the method is.
int CountFilledInParts(const Member& member);

}  // namespace zmeta
