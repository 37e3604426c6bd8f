// Types and signatures as text, the way that Type.ToString() spells them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "schema/plan.h"

namespace zmeta {

// What to write for the generic parameters of a type and of a method.
struct GenericNames {
  std::vector<std::string> of_type;
  std::vector<std::string> of_method;
};

// The parameters' own names, such as `T`.
GenericNames DeclaredNames(const Plan& plan, const fb::Type& type,
                           const fb::Member* member = nullptr);

// "System.Collections.Generic.List`1[System.Int32]"
std::string SpellType(const Plan& plan, uint32_t type_ref, const GenericNames& names);

// "[]" for a Vector; "[*]", "[,]" and so on for an Array.
std::string SpellRank(fb::TypeKind kind, uint32_t rank);

// "Run(System.Int32,System.String&)", or "Get`1(T)" for a generic method.
std::string SpellSignatureKey(const Plan& plan, const fb::Member& member,
                              const GenericNames& names);
// Whether that would give `key`. It builds no text, and stops at the first difference.
bool HasSignatureKey(const Plan& plan, const fb::Member& member, const GenericNames& names,
                     std::string_view key);

}  // namespace zmeta
