// Reads, writes and calls of any value. Each goes to C#'s rules or to the LuaHeap, and what cannot
// be placed for certain is noted by its name.
#pragma once

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// Whether it names a table of functions that are not C#'s, such as `math`.
bool IsNameOfLuaLibrary(std::string_view name);

Value ReadAny(Context& context, const Value& owner, const Value& key);
void WriteAny(Context& context, const Value& owner, const Value& key, Value& value);

// `script` is the body of the script that makes the call.
Values CallAny(Context& context, const LuaFunction& script, const Value& callee, Values& arguments,
               bool has_colon);
Value OperateOnAny(Context& context, std::string_view symbol, const Values& operands);
// The variables of a loop over `pairs(collection)` or the like.
Values IterateAny(Context& context, const Value& collection);

}  // namespace zmeta::check
