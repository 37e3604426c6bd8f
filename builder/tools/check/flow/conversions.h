// Values as they cross between C# and Lua.
#pragma once

#include <span>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// What a script gets. It is known only if it is a userdata.
Value FromCSharp(Context& context, const MarshalledType& source, DialectName dialect);
Value FromCSharp(Context& context, Type* type, DialectName dialect);

// Keeps the members that the runtime may call to convert the value, and tells a function which
// delegate it becomes.
void ToCSharp(Context& context, const MarshalledType& target, Value& value, DialectName dialect);

// For methods that may be called where that cannot be followed. Keeps them, and what converts any
// arguments for them.
void KeepCallable(Context& context, std::span<Member* const> methods);

// The parameters of a function that C# calls through a delegate.
Values CallbackParameters(Context& context, const Value& function);

// The variables of a loop over `pairs(collection)`.
Values Iterate(Context& context, const Value& collection);

}  // namespace zmeta::check
