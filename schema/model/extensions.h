// Which extension methods a name means for a type.
#pragma once

#include <vector>

#include "schema/model/members.h"
#include "schema/model/relations.h"

namespace zmeta {

// `classes` is any range of the classes that are in scope. A miss allocates nothing.
template <typename Classes>
std::vector<Member*> FindExtensions(TypeSystem& types, const Classes& classes, Type& type,
                                    std::string_view name) {
  std::vector<Member*> found;
  for (Type* owner : classes) {
    for (Member* method : FindMethodsOrKey(types, *owner, Scope::kStatic, name)) {
      if (Extends(types, *method, type)) found.push_back(method);
    }
  }
  if (found.empty()) return found;
  // C# calls a field or property that holds a delegate, and looks no further.
  const std::optional<ValueMember> value = FindValue(types, type, name);
  if (value && ValueTypeOf(types, value->any()).type->kind == TypeKind::Delegate) found.clear();
  return found;
}

}  // namespace zmeta
