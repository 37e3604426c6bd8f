// Reading and writing with a dot or brackets.
#pragma once

#include <string>
#include <string_view>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// `owner[key]`
Value Read(Context& context, const Value& owner, const Value& key);

// `owner[key] = value`. A function is told which delegate it becomes.
void Write(Context& context, const Value& owner, const Value& key, Value& value);

// The finding for a name that a type or an object lacks.
std::string DescribeMissing(Context& context, const Value& owner, std::string_view name);
// The end of that message, which names a similar member of the owner. Empty if it has none.
std::string SuggestMember(Context& context, const Value& owner, std::string_view name);

// Keeps all that `pairs` over a type gives in the xLua dialect.
void KeepListedStatics(Context& context, const Value& type);

// The results of `owner:name(...)` for an array's `get` or `set`, which are no members.
Values CallArrayMethod(Context& context, const Value& owner, std::string_view name,
                       Values& arguments);

// Keeps the extension methods of a name that are in scope, or that [LuaExtension] gives to any
// type.
void KeepExtensions(Context& context, std::string_view name);

// Whether extension methods that are in scope share that name with the object's members.
bool IsExtended(Context& context, const Value& owner, std::string_view name);

}  // namespace zmeta::check
