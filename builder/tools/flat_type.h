// A type's members, listed for reports: each name with its members, wherever those are declared.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/plan_folder.h"
#include "schema/model/members.h"

namespace zmeta::tools {

// All that one name means.
struct FlatGroup {
  std::string_view name;  // After aliases.
  fb::GroupKind kind = fb::GroupKind::Methods;
  // The field, the accessors that exist, or the candidates in the plan's order. Never empty.
  std::vector<Member*> members{};
  ValueMember value{};  // Unless they are methods.
};

// Appends the names that opening adds to the type itself, in no useful order.
void ListOpenedNames(TypeSystem& types, Type& type, Scope scope,
                     std::vector<std::string_view>& names);

// If the folder shows internal types, a type that may be opened is listed as it is once opened.
//
// The folder must outlive this and all that it returns. Throws as PlanFolder does.
class FlatType {
 public:
  // A generic definition is closed over stand-ins for its parameters.
  FlatType(PlanFolder& folder, Type& type);
  // For listing only. It opens no other plan, unless the type inherits members from there.
  FlatType(PlanFolder& folder, const Plan& plan, uint32_t index);

  Type& type() const { return type_; }
  const Plan& plan() const { return type_.plan(); }
  const fb::Type& record() const { return *type_.record; }
  std::string_view full_name() const { return type_.definition_name(); }
  std::vector<std::string> GenericParameters() const {
    return DeclaredNames(plan(), record()).of_type;
  }
  bool Inherits(const Member& member) const { return member.owner != &type_; }

  // Absent for an interface and for a type that inherits nothing.
  std::optional<std::string> Base() const;
  std::vector<std::string> Interfaces() const;
  // Those that [LuaExtension] gives it, such as "Game.Tweens, Game".
  std::vector<std::string> ExtensionClasses() const;
  // The full name of the topmost supertype that has one of those too, or else this type's.
  std::string SourceOfExtensionClass(std::string_view name) const;

  // Also those of an abstract class.
  std::vector<Member*> Constructors() const;
  // Sorted by name.
  std::vector<FlatGroup> Groups(Scope scope) const;
  // One of those, by its record.
  FlatGroup Expand(const fb::Group& group) const;
  // One of those, by its name. It has no members if the name means nothing.
  FlatGroup Find(Scope scope, std::string_view name) const;
  // Those of the names to which opening has added something.
  std::set<std::string_view> OpenedNames(Scope scope) const;
  bool is_opened() const { return is_opened_; }

 private:
  PlanFolder& folder_;
  Type& type_;
  bool is_opened_;
};

}  // namespace zmeta::tools
