// How well Lua values fit C# parameters. Nothing here raises a Lua error or runs a script, and
// nothing depends on what the Player has kept, but for an object of a private class: see
// runtime/binding/class_relations.h.
#pragma once

#include <climits>

#include "runtime/lua/method.h"

namespace zmeta::lua {

// The lower the better. docs/lua.md has the rules.
enum class Level : uint8_t {
  kImplicit = 1,
  kToSingle,
  kNarrowing,
  kWholeFloat,
  kUserDefined,
  kToDecimal,
  kToObject,
  kLastResort,  // Of no kin to any of C#'s: a negative integer to ulong, a box to another integer.
  kNone,
};

Level Rank(Environment& environment, lua_State* L, int index, const Slot& slot);
// Without user-defined conversions.
Level RankBuiltIn(Environment& environment, lua_State* L, int index, const Slot& slot);
// The worst level among a table's elements; kNone unless it is a sequence.
Level RankElements(Environment& environment, lua_State* L, int index, TypeBinding& element);

// Whether a table has the keys 1 to n and no others.
bool IsSequence(lua_State* L, int index);

// What C# would take the value for: Boolean, Int32, Int64, Double or String. Else Void.
TypeKind KindOfLiteral(lua_State* L, int index);
// The same as a type, or that of a userdata or an opaque handle. Else null.
TypeBinding* TypeOfValue(Environment& environment, lua_State* L, int index);

// C#'s better conversion of a value: negative if `first` is better, positive if `second` is.
int CompareTargets(Environment& environment, lua_State* L, int index, TypeBinding& first,
                   TypeBinding& second);

// How many Lua values a method takes.
struct Arity {
  static constexpr int kUnlimited = INT_MAX;
  int least;
  int most;
};
Arity ArityOf(const Signature& signature, bool is_variadic);

enum class Pairing {
  kNone,      // The count is wrong.
  kDeclared,  // In order, perhaps with some left out at the end.
  kSpread,    // The same, but the `params` array is made of the last values.
};
Pairing Pair(Environment& environment, lua_State* L, MemberBinding& member, Arguments arguments);

}  // namespace zmeta::lua
