// How types relate under C#'s rules. Plans give the answers, so stripping does not change them.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/model/type_system.h"

namespace zmeta {

// Some of a type's bases and interfaces. Few types have more than a dozen.
using Ancestors = ShortList<Type*, 24>;

// Null for System.Object, an interface and a generic definition.
Type* BaseOf(TypeSystem& types, Type& type);
// All public ones, the inherited ones too. The type must not be a generic definition.
Ancestors InterfacesOf(TypeSystem& types, Type& type);

// Among the type itself, its bases and its interfaces, those that are instances of one definition.
Ancestors FindAncestors(TypeSystem& types, Type& type, std::string_view definition_name);
// Null unless there is exactly one.
Type* FindOnlyAncestor(TypeSystem& types, Type& type, std::string_view definition_name);

// Whether `base` is the type or one of its ancestors, whatever the generic arguments of either.
inline bool Inherits(TypeSystem& types, Type& type, const Type& base) {
  return NamesDefinition(base.kind) && !FindAncestors(types, type, base.definition_name()).empty();
}

// What `pairs` yields for a collection: the T of its IEnumerable<T>. Null if that is not known.
Type* FindSequenceElement(TypeSystem& types, Type& collection);
// `pairs` splits such an element into its key and its value.
inline bool IsKeyValuePair(const Type& type) {
  return type.arguments.size() == 2 &&
         type.definition_name() == "System.Collections.Generic.KeyValuePair`2";
}

// The Task<T> that a task is, or null.
inline Type* FindTaskWithResult(TypeSystem& types, Type& task) {
  return FindOnlyAncestor(types, task, "System.Threading.Tasks.Task`1");
}

// How one of a closed generic type's parameters was declared: `T`, `out T` or `in T`.
enum class Variance { kNone, kOut, kIn };
Variance VarianceOf(const Type& closed, size_t position);

// Whether a `from` is a `to`, boxed if need be.
bool IsSubtype(TypeSystem& types, Type& from, Type& to);
// Whether C# widens one kind of number to another by itself.
bool Widens(TypeKind from, TypeKind to);
// Identity, numeric, nullable, reference and boxing conversions.
bool HasStandardConversion(TypeSystem& types, Type& from, Type& to);

// Whether an extension method's `this` could be of the type. For a generic method, only a call can
// settle the rest of its type arguments.
bool Extends(TypeSystem& types, Member& method, Type& type);

// Which constraint of a closed generic method its arguments break, in words. Empty if none.
std::string FindBrokenConstraint(TypeSystem& types, const Member& closed);
// TypeSystem::Close, refusing arguments that break a constraint.
Type& CloseChecked(TypeSystem& types, Type& definition, TypeList arguments);

// Whether IL2CPP needs code that was compiled for just these generic arguments. Classes all share
// one version of the code, but each value type has its own.
inline bool NeedsOwnCode(TypeList arguments) {
  return std::any_of(arguments.begin(), arguments.end(),
                     [](const Type* type) { return IsValueType(type->kind); });
}

// The classes among the arguments that `where T : new()` lets generic code construct. A linker sees
// no call of their constructors, so it must be told to keep them.
std::vector<Type*> ClassesToConstruct(std::span<const fb::GenericParameter> parameters,
                                      TypeList arguments);

}  // namespace zmeta
