// Names and prose from assemblies, made safe to write into Lua and its annotations.
#pragma once

#include <string>
#include <string_view>

namespace zmeta::tools::stubs {

// Whether Lua allows it after a dot.
bool IsIdentifier(std::string_view name);

// An identifier that resembles `name`, and is never `self`.
std::string ToIdentifier(std::string_view name);

// A string literal on one line.
std::string Quote(std::string_view text);

// What follows `---@field`: `Name` or `["any name"]`.
std::string FieldKey(std::string_view name);

// The annotations' name for a type: "A.List_1.Enumerator" for "A.List`1+Enumerator".
std::string ClassName(std::string_view full_name);

// One line of bounded length, in which nothing reads as an annotation or as Markdown.
std::string Prose(std::string_view text);

}  // namespace zmeta::tools::stubs
