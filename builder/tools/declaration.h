// Members as text for people: C#'s declaration syntax, with types spelled as in overload keys.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/flat_type.h"

namespace zmeta::tools {

// "System.Boolean TryGetValue(TKey key, out TValue value)", "const System.Int32 Limit = 3".
// A method has its name in the assembly, whatever its alias.
std::string DeclareMember(const Member& member);

// "System.Int32 Count { get; set; }"
std::string DeclareProperty(const FlatGroup& property);
std::string SpellPropertyType(const FlatGroup& property);

// "ref", "out", "in", "params" or "".
std::string_view ParameterModifier(const Member& member, uint32_t position);

// A literal. Strings are quoted, a char is its number, and a struct is its bytes.
std::string SpellConstant(const Plan& plan, const fb::Constant& constant);

// "Bytes", "Table(x, y, z?)"
std::string SpellMarshalRule(const Plan& plan, uint32_t index);

// "class", "struct", "enum", "interface" or "delegate".
std::string_view TypeKeyword(const fb::Type& type);

// The flags that are set, by their names in the schema.
std::vector<std::string> FlagNames(const fb::Type& type);
std::vector<std::string> FlagNames(const fb::Member& member);

std::string Join(std::span<const std::string> items, std::string_view separator = ", ");

}  // namespace zmeta::tools
