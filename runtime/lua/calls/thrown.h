// An exception that a member has thrown, on its way to the script.
#pragma once

#include "runtime/binding/core_calls.h"
#include "runtime/lua/state/environment.h"
#include "runtime/lua/state/guard.h"

namespace zmeta::lua {

[[noreturn]] inline void FailInMember(Environment& environment, const Member& member,
                                      host::Handle exception) {
  WithErrorPrefix([&] { return NameOf(member); },
                  [&] { environment.Get<CoreCalls>().script_errors().FailWith(exception); });
  __builtin_unreachable();
}

}  // namespace zmeta::lua
