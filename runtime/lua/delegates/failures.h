// Lua errors on their way to C#, and their values on the way back.
//
// The message handler leaves an error's value as it is, so that <close> variables see what was
// raised. It writes a *report* beside it, of what is known only while the stack stands. Once that
// is unwound, the report becomes an exception. This holds the value unless it is a string, and a
// guard raises the same value again if the exception returns to Lua.
#pragma once

#include <span>
#include <string>

#include "runtime/host/managed_error.h"
#include "runtime/lua/state/environment.h"
#include "runtime/lua/vm/frames.h"

namespace zmeta::lua {

struct Failure {
  std::string message;
  host::SharedRoot exception;  // Null if none was wanted, or none could be made.
};

void InstallFailures(Environment& environment);

// The message handler for vm::Protect, whose note is the report.
int ReportError(lua_State* L);

// Pushes the report of the error at `index`, which has ended the coroutine.
void PushReport(lua_State* L, int index, lua_State* coroutine);

// Pops a report and the error's value above it, as vm::Protect leaves them. Where there is no
// report, the value is the message. Neither function raises or runs a script, but for finalizers.
Failure PopFailure(Environment& environment, lua_State* L, bool wants_exception);
// One failure for several, with a line break between their messages.
Failure CombineFailures(Environment& environment, std::span<const Failure> failures);

// Hands the failure's exception, if it has one, to the C# that is about to be returned to.
void LeaveException(Environment& environment, const Failure& failure);

}  // namespace zmeta::lua
