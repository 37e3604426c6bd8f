// Which extension methods a name means for a type.
#pragma once

#include <algorithm>
#include <vector>

#include "schema/extension_class_name.h"
#include "schema/model/members.h"
#include "schema/model/relations.h"

namespace zmeta {

// The classes that [LuaExtension] gives to a type, as strings of its plan.
inline std::span<const uint32_t> GivenExtensionClasses(const Type& type, DialectName dialect) {
  if (dialect == DialectName::kXLua) return {};
  return type.plan().extension_classes(*type.record);
}

// For one of those. Null if no plan of this set shows the class.
inline Type* FindExtensionClass(TypeSystem& types, const Type& extended, uint32_t name) {
  const auto parts = ExtensionClassName::Split(extended.plan().string(name));
  Assembly* assembly = types.FindAssembly(parts.assembly);
  return assembly != nullptr ? types.FindType(*assembly, parts.full_name) : nullptr;
}

// `classes` is any range of the classes that are in scope for every type. A miss allocates nothing.
template <typename Classes>
std::vector<Member*> FindExtensions(TypeSystem& types, const Classes& classes, Type& type,
                                    std::string_view name, DialectName dialect) {
  std::vector<Member*> found;
  const auto add_those_of = [&](Type& owner) {
    for (Member* method : FindMethodsOrKey(types, owner, Scope::kStatic, name)) {
      const bool is_new = std::find(found.begin(), found.end(), method) == found.end();
      if (is_new && Extends(types, *method, type)) found.push_back(method);
    }
  };
  for (const uint32_t given : GivenExtensionClasses(type, dialect)) {
    if (Type* owner = FindExtensionClass(types, type, given)) add_those_of(*owner);
  }
  for (Type* owner : classes) add_those_of(*owner);
  if (found.empty()) return found;
  // C# calls a field or property that holds a delegate, and looks no further.
  const std::optional<ValueMember> value = FindValue(types, type, name);
  if (value && ValueTypeOf(types, value->any()).type->kind == TypeKind::Delegate) found.clear();
  return found;
}

}  // namespace zmeta
