// Finds a type's members by the names that scripts use.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/binding/binder.h"

namespace zmeta {

// Null if the name means nothing there. Allocates nothing.
inline const fb::Group* FindGroup(const TypeBinding& type, Scope scope, std::string_view name) {
  return type.plan().FindGroup(*type.record, scope, name);
}

// The candidates of a group of methods or constructors, in the plan's order.
std::vector<MemberBinding*> MethodsOf(Binder& binder, TypeBinding& type, const fb::Group& group);
// Empty if the name is not that of methods.
std::vector<MemberBinding*> FindMethods(Binder& binder, TypeBinding& type, Scope scope,
                                        std::string_view name);
// By a key such as `Run(System.Int32)`, or null. Conversions differ only in their results, so a key
// may end in one, as in `op_Explicit(System.Decimal)~System.Int32`.
MemberBinding* FindBySignatureKey(Binder& binder, TypeBinding& type, Scope scope,
                                  std::string_view key);

// The type of an instance field or property, or null. A `?` after the name is ignored.
TypeBinding* FindValueType(Binder& binder, TypeBinding& type, std::string_view name);

// Those that scripts can call: none for an abstract class.
std::vector<MemberBinding*> ConstructorsOf(Binder& binder, TypeBinding& type);
MemberBinding* FindDefaultConstructor(Binder& binder, TypeBinding& type);

// Of a delegate. Throws if the plan had to leave it out.
MemberBinding& InvokeMethodOf(Binder& binder, TypeBinding& type);

}  // namespace zmeta
