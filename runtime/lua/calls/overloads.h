// A dispatcher: chooses among methods by the arguments of each call.
#pragma once

#include <array>
#include <span>

#include "runtime/lua/calls/method.h"
#include "runtime/lua/values/shape.h"
#include "schema/model/overloads.h"

namespace zmeta::lua {

class Overloads {
 public:
  // The one dispatcher of that very list, for code that a script can make run again and again.
  static Overloads& Of(Environment& environment, Candidates candidates);

  // A tie goes to the earlier candidate. There must be at least one, and the list must lie in the
  // arena. With `extensions`, Choose must be given the receiver as the first argument.
  Overloads(Environment& environment, Candidates candidates, Candidates extensions = {})
      : environment_(environment), candidates_(candidates), extensions_(extensions) {}

  Candidates candidates() const { return candidates_; }

  // Null if none fits. Throws if an argument could mean an enum or something else.
  [[gnu::always_inline]] Method* Choose(lua_State* L, Arguments arguments) {
    if (arguments.count < 0) return nullptr;
    const Decision* known = decisions_.Find(environment_, L, arguments);
    return known && known->method ? known->method : ChooseSlowly(L, arguments, known);
  }

  [[gnu::always_inline]] int Call(lua_State* L, Arguments arguments) {
    Method* method = Choose(L, arguments);
    if (method == nullptr) FailAsUnmatched(L, arguments);
    return method->Call(L, arguments);
  }

  [[noreturn]] void FailAsUnmatched(lua_State* L, Arguments arguments) const;

 private:
  struct Decision {
    Method* method;
    bool depends_on_site;  // If so, CallSites has the method.
  };

  Method* ChooseSlowly(lua_State* L, Arguments arguments, const Decision* known);
  Method* Decide(lua_State* L, Arguments arguments);

  Environment& environment_;
  Candidates candidates_;
  Candidates extensions_;
  Decisions<Decision> decisions_;
};

}  // namespace zmeta::lua
