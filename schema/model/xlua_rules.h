// The rules that only the xLua dialect has. docs/xlua.md describes them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "schema/model/members.h"
#include "schema/model/relations.h"

namespace zmeta {

namespace xlua_rules {

// Where a member's name is sought, in order: in the type itself, in what a struct or an interface
// inherits from its base class, and in the type's interfaces.
Ancestors MemberSourcesOf(TypeSystem& types, Type& type);
// Whether a name or a key is sought in the type alone, because it has a blacklisted instance member
// of that name. An interface or a base would lead to that very member.
bool IsBlacklisted(const Type& type, std::string_view name);

// What `find(Type&)` gives for each interface among the sources, as overloads of one another. It
// takes room in the arena at each call that finds any.
template <typename Find>
Candidates FindInInterfaces(TypeSystem& types, TypeList sources, Find find) {
  std::vector<Member*> found;
  for (Type* source : sources) {
    if (source->kind != TypeKind::Interface) continue;
    for (Member* method : find(*source)) {
      if (std::count(found.begin(), found.end(), method) == 0) found.push_back(method);
    }
  }
  return types.arena().Copy(found);
}

// A type does not show the static members of its interfaces.
inline bool ShowsStaticsOf(const Type& type, const Type& source) {
  return &source == &type || source.kind != TypeKind::Interface;
}

// `Outer.Inner`: a type that is nested in this one, or else in its nearest base that has one of
// that name. One that is not public is found only through an opened type. A miss allocates nothing.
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

// Whether `pairs` over a type gives that static name. It gives the methods, events, constants and
// read-only fields that the type itself declares, and its nested types, if the Player has them.
bool IsListedByPairs(TypeSystem& types, Type& type, std::string_view name);

// The getters or setters that `object[key]` reaches. A string key names a member, so indexers that
// take a string or an object are left out. For a type that has none, no name is sought.
Candidates FindIndexers(TypeSystem& types, Type& type, bool is_write);

// What `xlua.get_generic_method` closes, or else it throws. An index counts the generic methods of
// that name from 0, static or not, in the order of reflection. With none, it is the first one's
// overloads.
Candidates GenericMethodsOf(TypeSystem& types, Type& type, std::string_view name,
                            std::optional<int64_t> index);

// Whether a method that has no overloads ignores further arguments, and takes nil for a missing
// one. Its signature must have been resolved.
bool IsLenient(const Member& method);

// Whether an object of this type reaches scripts as a plain Lua value or an enum's constant, even
// where it was declared as `object`.
bool IsUnboxed(const Type& type);

// Where no overload is being chosen, a string that spells a number may stand for such a type.
inline bool TakesNumerals(Type& type) {
  const TypeKind kind = Unlifted(type).kind;
  return IsPrimitive(kind) && kind != TypeKind::Boolean && kind != TypeKind::Char;
}

// A type table may stand for its object of this type.
inline bool IsSystemType(const Type& type) {
  return type.kind == TypeKind::Class && type.definition_name() == "System.Type";
}

// A table may stand for a new object of such a type. It fills a list by `Add`, a dictionary by
// `set_Item`, and anything else member by member.
bool CanBeFilled(TypeSystem& types, Type& type);
// The fields, and the properties that can be set, a base's first and each type's as it declares
// them.
struct FilledMember {
  std::string_view name;
  ValueMember value;
};
std::vector<FilledMember> FilledMembersOf(TypeSystem& types, Type& type);
// The type's one IList<T>, or null.
Type* AsList(TypeSystem& types, Type& type);
// A list's `Add` or a dictionary's `set_Item`: its own, or else its interface's. Null for any other
// type.
Member* FindItemStore(TypeSystem& types, Type& type);

// A table may stand for an interface if runtime/weaver has made a *bridge* for that: a class that
// holds the table, and implements the interface by calling it.
bool IsBridge(const Type& type);
Type* FindBridge(TypeSystem& types, Type& interface);
// A bridge, a class that woven code calls, or an anonymous type. Scripts could name it, but no tool
// offers it to them.
bool IsMachinery(const Plan& plan, const fb::Type& type);

}  // namespace xlua_rules
}  // namespace zmeta
