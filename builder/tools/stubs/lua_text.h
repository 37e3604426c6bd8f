// The text of stubs. Names and prose from assemblies are made safe to write into Lua, and classes
// are laid out in files that lua-language-server will load.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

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

// Declarations of one name merge, so a class may be declared many times, in any files.
struct ClassText {
  // With its generic parameters.
  std::string name;
  std::vector<std::string> parents = {};
  // Escaped already.
  std::string summary = {};
  // Whole `---@` lines, without their ends.
  std::vector<std::string> annotations = {};
  // The local that `functions` are defined on.
  std::string variable = {};
  // Each with its comments and the end of its line.
  std::vector<std::string> functions = {};
};

// The texts of as many files as it takes to keep each under the server's default limit.
std::vector<std::string> LayOut(std::span<const ClassText> classes);

}  // namespace zmeta::tools::stubs
