// How types relate under C#'s rules. Plans give the answers, so stripping does not change them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/binding/binder.h"
#include "runtime/binding/members.h"

namespace zmeta {

// The type itself, its bases and its interfaces, as far as they are instances of one definition.
std::vector<TypeBinding*> FindAncestors(Binder& binder, TypeBinding& type,
                                        std::string_view definition_name);

// How one of a closed generic type's parameters was declared: `T`, `out T` or `in T`.
enum class Variance { kNone, kOut, kIn };
Variance VarianceOf(const TypeBinding& closed, size_t position);

// Whether a `from` is a `to`, boxed if need be.
bool IsSubtype(Binder& binder, TypeBinding& from, TypeBinding& to);

// Whether C# widens one kind of number to another by itself.
bool Widens(TypeKind from, TypeKind to);

// Identity, numeric, nullable, reference and boxing conversions.
bool HasStandardConversion(Binder& binder, TypeBinding& from, TypeBinding& to);

// The T of a Nullable<T>, and any other type itself.
inline TypeBinding& Unlifted(TypeBinding& type) {
  return type.kind == TypeKind::Nullable && !type.is_open() ? type.element() : type;
}

// Which constraint of a closed generic method its arguments break, in words; empty if none.
std::string FindBrokenConstraint(Binder& binder, const MemberBinding& closed);

// Binder::Close, refusing arguments that break a constraint.
TypeBinding& CloseChecked(Binder& binder, TypeBinding& definition, TypeList arguments);

}  // namespace zmeta
