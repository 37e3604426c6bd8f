// How a script has written an argument of the running C function, as its bytecode shows. Nothing
// here runs a script or raises.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/lua/vm/step.h"

namespace zmeta::lua::vm {

// A local that is set in only one place counts as what it was set to.
struct Expression {
  // `owner.name`. It is good until Lua next runs a script or a step of its collector.
  struct Field {
    std::string_view name;
    // Nil if the owner cannot be found again without running code.
    Copy owner{};
    // Otherwise the key under which the owner was found, or nothing for the result of a call.
    std::string_view owner_name{};
  };

  // A numeral, or arithmetic.
  bool is_number = false;
  // One field, or several joined by `|`. For any other expression there are none.
  std::vector<Field> fields{};
};

// The step that has called the running C function, directly or through one other C function.
inline std::optional<Step> StepWithArguments(lua_State* L) {
  const CallInfo* caller = L->ci->previous;
  if (caller != nullptr && !isLua(caller)) caller = caller->previous;
  return caller ? Step::In(caller) : std::nullopt;
}

// `index` is the argument's place on the stack.
Expression ExpressionOfArgument(lua_State* L, int index);

}  // namespace zmeta::lua::vm
