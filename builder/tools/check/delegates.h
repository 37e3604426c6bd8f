// What a delegate type tells about the functions that stand for it.
#pragma once

#include "builder/tools/check/context.h"

namespace zmeta::check {

// Null if the type is unknown or no delegate.
const MemberGroup* InvokeOf(Context& context, const ScriptType* type);

// The parameters of a function that C# calls through a delegate.
Values CallbackParameters(Context& context, const Value& function);

}  // namespace zmeta::check
