// From a name in a script to a member of a type, for the static and the instance indexers alike.
#pragma once

#include <string_view>

#include "runtime/lua/state/dialect.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/vm/frames.h"
#include "schema/model/members.h"

namespace zmeta::lua {

// Asks the plan, and pushes one value. A miss allocates nothing.
Found PushPlannedMember(lua_State* L, TypeView& view, Scope scope, std::string_view name);
// The same for a field, a constant or a property that has been found already.
Found PushValueMember(lua_State* L, TypeView& view, Scope scope, const ValueMember& value);

// The last step of a shortcut that knows no member of that name.
template <Scope kScope>
void ReadUnknownMember(vm::Reading reading, TypeView* view) {
  const bool is_absent = view->environment.Get<Hints>().RepeatMiss(*view, kScope, reading.key());
  is_absent ? reading.Answer(vm::Slot::Nil()) : reading.Decline();
}

// Throws if a script that puts a number in brackets on such an object must be after an element.
void RefuseBrackets(TypeView& view);

// For a write to a name that is no field or property.
[[noreturn]] void FailAsUnassignable(lua_State* L, TypeView& view, Scope scope, int key,
                                     Found found);

}  // namespace zmeta::lua
