// Reading and writing with a dot or brackets.
#pragma once

#include <optional>
#include <string_view>

#include "builder/tools/check/context.h"

namespace zmeta::check {

// `owner[key]`
Value Read(Context& context, const Value& owner, const Value& key);

// `owner[key] = value`. A function is told which delegate it becomes.
void Write(Context& context, const Value& owner, const Value& key, Value& value);

// The results of `owner:name(...)` if it is an array's `get`, which is no member.
std::optional<Values> GetElement(Context& context, const Value& owner, std::string_view name);

// Keeps the extension methods of a name that are in scope.
void KeepExtensions(Context& context, std::string_view name);

}  // namespace zmeta::check
