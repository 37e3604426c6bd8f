// C#'s operators as metamethods.
#pragma once

#include <array>

#include "runtime/lua/calls/overloads.h"
#include "schema/model/operators.h"

namespace zmeta::lua {

class Operators {
 public:
  explicit Operators(Environment& environment) : environment_(environment) {}
  Environment& environment() const { return environment_; }

  // `which` is an index into kOperators. Null if the type lacks that operator.
  Overloads* Of(Type& type, size_t which) {
    if (!HasOperator(type, which)) return nullptr;
    const Set* set = sets_.Find(type);
    return (set ? *set : NewSet(type))[which];
  }

  // For the operands at the bottom of the stack. Null if neither one's type has one that fits.
  Method* Choose(lua_State* L, size_t which);

 private:
  using Set = std::array<Overloads*, kOperators.size()>;
  const Set& NewSet(Type& type);

  Environment& environment_;
  SideTable<Type, const Set> sets_;
};

// Adds those that the type has to the metatable on top of the stack. It leaves out __eq, which
// every metatable has.
void SetOperators(lua_State* L, TypeView& view);

// __eq, and zlua.is_null.
int AreEqual(lua_State* L, Operators& operators);
int IsNull(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
