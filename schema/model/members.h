// Finds a type's members by the names that scripts use. Every list of Candidates that is returned
// lives as long as the TypeSystem.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/model/type_system.h"

namespace zmeta {

// Null if the name means nothing there. It allocates nothing.
inline const fb::Group* FindGroup(const Type& type, Scope scope, std::string_view name) {
  return type.plan().FindGroup(*type.record, scope, name);
}

// `get` and `set`, which every array has in addition to the members of System.Array.
inline bool IsArrayMethod(const Type& type, std::string_view name) {
  return IsArray(type.kind) && (name == "get" || name == "set");
}

// Whether `Outer.Inner` is the nested type. Otherwise only its full name, "Outer+Inner", finds it.
constexpr bool ShowsNestedTypes(DialectName dialect) { return dialect == DialectName::kXLua; }

// Appends the names of a type's members, in no useful order.
void ListMemberNames(const Type& type, Scope scope, bool methods_only,
                     std::vector<std::string_view>& names);

// A field, a constant or a property. Scripts cannot tell them apart.
struct ValueMember {
  // One that is not null.
  Member& any() const { return reader ? *reader : *writer; }

  Member* reader = nullptr;  // The field or the getter. Null if it is write-only.
  Member* writer = nullptr;  // The field or the setter. Null if it is read-only.
};

// The group must not be one of methods.
ValueMember ValueOf(TypeSystem& types, Type& type, const fb::Group& group);
// An instance field or property.
std::optional<ValueMember> FindValue(TypeSystem& types, Type& type, std::string_view name);
// The type of what a field, a getter or a setter holds.
const MarshalledType& ValueTypeOf(TypeSystem& types, Member& accessor);

// A constant whose type is an enum, in that enum or in any other type. Null if the name is none.
Member* FindEnumConstant(TypeSystem& types, Type& type, std::string_view name);

// The candidates of a group of methods or constructors, in the plan's order.
Candidates MethodsOf(TypeSystem& types, Type& type, const fb::Group& group);
// Empty if the name is not that of methods.
Candidates FindMethods(TypeSystem& types, Type& type, Scope scope, std::string_view name);

// Those of the methods for which `is_wanted(Member&)` holds. It takes room in the arena only if
// some are wanted and some are not, but then at each call.
template <typename IsWanted>
Candidates KeepOnly(TypeSystem& types, Candidates methods, IsWanted is_wanted) {
  const auto wants = [&](Member* method) { return is_wanted(*method); };
  const auto count = static_cast<size_t>(std::count_if(methods.begin(), methods.end(), wants));
  if (count == methods.size()) return methods;
  const std::span<Member*> kept = types.arena().NewArray<Member*>(count);
  std::copy_if(methods.begin(), methods.end(), kept.begin(), wants);
  return kept;
}

// By a key such as `Run(System.Int32)`, or null. Conversions differ only in their results, so a key
// may end in one, as in `op_Explicit(System.Decimal)~System.Int32`.
Member* FindBySignatureKey(TypeSystem& types, Type& type, Scope scope, std::string_view key);

// Either of the two above.
Candidates FindMethodsOrKey(TypeSystem& types, Type& type, Scope scope, std::string_view name);

// The generic instance methods that a name or a key means. In the default dialect the type table
// gives these too, for `zlua.make_generic_method(Type.Foo, ...)`. A miss allocates nothing.
Candidates FindGenericInstanceMethods(TypeSystem& types, Type& type, std::string_view name);

// Why a script cannot read `object[1]`, and what to write. Empty where the type has no elements,
// and the read gives nil as any unknown member does.
std::string ExplainBrackets(TypeSystem& types, Type& type, DialectName dialect);

// What calling a type table does. Calling a closed Nullable<T> makes a T.
enum class Construction {
  kConstructor,           // An error if the type has none that scripts can call.
  kConstructorOrDefault,  // With no arguments, it may give a zeroed struct instead.
  kConversion,            // Converts its one argument, such as a function to a delegate.
  kClosing,               // Closes a generic definition.
};
Construction ConstructionOf(Type& called, DialectName dialect);

// Whether the type table has `_default`.
inline bool HasDefault(const Type& type) { return IsStruct(type.kind) && !type.is_open(); }

// Those that scripts can call: none for an abstract class.
Candidates ConstructorsOf(TypeSystem& types, Type& type);
Member* FindDefaultConstructor(TypeSystem& types, Type& type);

// A delegate's Invoke. The first is null, and the second throws, if the plan had to leave it out.
Member* FindInvoke(TypeSystem& types, Type& type);
Member& InvokeOf(TypeSystem& types, Type& type);

}  // namespace zmeta
