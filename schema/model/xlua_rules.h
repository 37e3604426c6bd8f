// The rules that only the xLua dialect has. docs/xlua.md describes them.
#pragma once

#include <optional>
#include <string_view>

#include "schema/model/relations.h"

namespace zmeta {

enum class LuaKind : uint8_t;

namespace xlua_rules {

// Where a member's name is sought, in order: in the type itself, in what a struct or an interface
// inherits from its base class, and in the type's interfaces.
Ancestors MemberSourcesOf(TypeSystem& types, Type& type);

// A type does not show the static members of its interfaces.
inline bool ShowsStaticsOf(const Type& type, const Type& source) {
  return &source == &type || source.kind != TypeKind::Interface;
}

// `Outer.Inner`: a type that is nested in this one, or else in its nearest base that has one of
// that name. A miss allocates nothing.
Type* FindNestedType(TypeSystem& types, Type& type, std::string_view name);

// Scripts call an event as `object:Changed('+', f)`. A miss allocates nothing.
struct Event {
  Member& add;
  Member& remove;
};
std::optional<Event> FindEvent(TypeSystem& types, Type& type, Scope scope, std::string_view name);
// "Changed" for "add_Changed". Empty for any other name.
inline std::string_view EventOfAdder(std::string_view method) {
  return method.starts_with("add_") ? method.substr(4) : "";
}

// The getters or setters that `object[key]` reaches. A string key names a member, so indexers that
// take a string or an object are left out. For a type that has none, no name is sought.
Candidates FindIndexers(TypeSystem& types, Type& type, bool is_write);

// Whether a method that has no overloads ignores further arguments, and takes nil for a missing
// one. Its signature must have been resolved.
bool IsLenient(const Member& method);

// Whether an object of this type reaches scripts as a plain Lua value or an enum's constant, even
// where it was declared as `object`.
bool IsUnboxed(const Type& type);

// A type table may stand for its object of this type.
inline bool IsSystemType(const Type& type) {
  return type.kind == TypeKind::Class && type.definition_name() == "System.Type";
}

// XLua.LuaTable or XLua.LuaFunction, in which such a value is passed for an `object`. Null if
// ZLua.dll has no plan.
Type* FindHolder(TypeSystem& types, LuaKind kind);

// A table may stand for a new object of such a type. It fills a list by `Add`, a dictionary by
// `set_Item`, and anything else field by field.
bool CanBeFilled(TypeSystem& types, Type& type);
// The type's one IList<T> or IDictionary<TKey, TValue>, or null.
Type* AsList(TypeSystem& types, Type& type);
Type* AsDictionary(TypeSystem& types, Type& type);

}  // namespace xlua_rules
}  // namespace zmeta
