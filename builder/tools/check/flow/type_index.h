// Searches over all the plans of a folder.
//
// The analysis may not know a type. It then has a null pointer, or, as a generic argument, a
// stand-in that is named "?". A generic definition is closed over such stand-ins, so that its
// members can be looked at.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "builder/tools/plan_folder.h"

namespace zmeta::check {

inline constexpr char kUnknownType[] = "?";

// Null if nothing is known of the type's members.
inline Type* IfKnown(Type& type) {
  return IsGenericParameter(type.kind) || IsPointer(type.kind) ? nullptr : &type;
}

inline bool AreFullyKnown(TypeList types) {
  return std::ranges::all_of(
      types, [](const Type* type) { return type != nullptr && !MentionsParameter(*type); });
}

// As NameOf, but without generic arguments if none of them is known.
std::string ShownNameOf(const Type& type);

// As xLua's scripts spell them: "A", "B" and "C" for A.B`1+C.
std::vector<std::string_view> PartsOfName(const Type& definition);

// Throws as PlanFolder does.
class TypeIndex {
 public:
  // Fails if the folder holds no plan.
  explicit TypeIndex(const std::filesystem::path& directory);

  tools::PlanFolder& folder() { return folder_; }
  const std::vector<std::string_view>& assembly_names() const { return assembly_names_; }
  // Every type that a script can name.
  const std::vector<Type*>& types() const { return types_; }
  // The classes that [LuaExtension] gives to any of them.
  const std::set<Type*>& given_extension_classes() const { return given_extension_classes_; }

  // From now on the index is the xLua dialect's: it has the internal types too, and each type that
  // may be opened counts as open, since any script may have opened it.
  void ShowNonPublic();
  bool has_openable_types() const { return !openable_types_.empty(); }

  // Closes a generic definition over stand-ins. Anything else, null too, stays as it is.
  Type* Closed(Type* type) { return type ? &folder_.WithStandIns(*type, kUnknownType) : nullptr; }
  // The stand-in, in the place of null.
  Type* AsArgument(Type* type) {
    return type ? type : &folder_.GenericParameter(TypeKind::TypeParameter, kUnknownType);
  }
  Type* FindDefinition(std::string_view full_name) const {
    const auto found = by_full_name_.find(full_name);
    return found == by_full_name_.end() ? nullptr : found->second;
  }
  Type* Find(std::string_view full_name) { return Closed(FindDefinition(full_name)); }

  // Whether a dotted name is a namespace, the start of one, or a generic type without its arity.
  bool IsPrefix(std::string_view name) const { return prefixes_.contains(name); }
  // The names that may follow a prefix and a dot. The empty prefix is the root.
  const std::vector<std::string_view>& NamesUnder(const std::string& prefix);

  // Whether it is some type's full name, or one of the PartsOfName.
  bool IsPartOfTypeName(std::string_view name);

  // The types in which a name means something.
  // Generic definitions among them are not closed.
  TypeList TypesWith(Scope scope, std::string_view name);
  bool IsMemberName(std::string_view name) { return ByName().contains(name); }
  std::vector<std::string_view> MemberNames();

 private:
  using TypesByName = std::unordered_map<std::string_view, std::array<std::vector<Type*>, 2>>;
  const TypesByName& ByName();
  void Add(Type& type);

  tools::PlanFolder folder_;
  std::vector<std::string_view> assembly_names_;
  std::vector<Type*> types_;
  std::vector<Type*> internal_types_;
  std::vector<Type*> openable_types_;
  std::set<Type*> given_extension_classes_;
  std::unordered_map<std::string_view, Type*> by_full_name_;
  std::set<std::string_view> outermost_names_;  // Of the types that are not nested.
  std::set<std::string_view> prefixes_;
  std::unordered_map<std::string, std::vector<std::string_view>> names_under_;
  std::unordered_set<std::string_view> type_name_parts_;  // Empty until needed.
  TypesByName by_name_;  // For each Scope. It is empty until needed.
};

}  // namespace zmeta::check
