// What `xlua.private_accessible` reveals.
//
// A type that may be opened has an Interior in its plan: tables of names like its own, but of the
// members that are not public. They hold all that a method of the type could use in C#, and the
// private members of those of its bases that may be opened too. So for any type, only the nearest
// opened one among itself and its bases matters, and a name means what that Interior and the
// type's public table say together.
#pragma once

#include <optional>
#include <string_view>

#include "schema/model/members.h"

namespace zmeta::xlua_rules {

inline bool MayOpen(const Type& type) {
  return NamesDefinition(type.kind) && type.is(fb::TypeFlags::Openable);
}

// Opens the type's definition, those of its bases that may be opened, and the types that it
// encloses. Returns false if it was open already, and throws if it may not be opened.
bool Open(TypeSystem& types, Type& type);
// Ends the error for a type that may not be opened.
inline constexpr char kHowToAllowOpening[] =
    "mark it [XLua.Hotfix], or name it in a <PrivateAccessible/> rule, and build the plans again";

bool IsOpened(TypeSystem& types, Type& type);
// Among the type and its bases. Null if there is none.
Type* FindNearestOpened(TypeSystem& types, Type& type);

// All that one name means, public or not.
struct Meaning {
  Candidates methods{};
  ValueMember value{};  // If there are no methods.
};
Meaning MeaningOf(TypeSystem& types, Type& type, const fb::Group& group);

// Empty unless opening has added to what the name means. Overloads join, and so do the accessors of
// a property. Otherwise the most derived member hides the other. A miss allocates nothing.
std::optional<Meaning> FindOpened(TypeSystem& types, Type& type, Scope scope,
                                  std::string_view name);

// As FindMethods and ConstructorsOf, with what opening has added.
Candidates FindShownMethods(TypeSystem& types, Type& type, Scope scope, std::string_view name);
Candidates ShownConstructorsOf(TypeSystem& types, Type& type);

}  // namespace zmeta::xlua_rules
