// A type's members, listed for reports: each name with its members, wherever those are declared.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/plan_folder.h"

namespace zmeta::tools {

// One member, seen from a type that declares or inherits it.
struct FlatMember {
  const Plan& plan() const { return member->plan(); }
  std::string_view name() const { return member->name(); }
  bool is(fb::MemberFlags flag) const { return member->is(flag); }
  std::span<const fb::Parameter> parameters() const { return plan().parameters(*record); }
  std::string_view parameter_name(uint32_t position) const {
    return ParameterNameOf(*member, position);
  }
  // A base is spelled with its arguments, and the type itself by its full name alone.
  std::string declarer_name() const {
    return inherited ? NameOf(*member->owner) : std::string(member->owner->definition_name());
  }
  // Spells one of the member's TypeRefs, with a generic base's arguments filled in.
  std::string Spell(uint32_t type_ref) const { return SpellType(plan(), type_ref, generic_names); }

  Member* member;
  const fb::Member* record;
  bool inherited;
  GenericNames generic_names;
};

// All that one name means.
struct FlatGroup {
  // The field or the accessor through which scripts read or write a value. Null if they cannot.
  const FlatMember* reader() const { return is_readable ? &members.front() : nullptr; }
  const FlatMember* writer() const { return is_writable ? &members.back() : nullptr; }

  std::string_view name;  // After aliases.
  fb::GroupKind kind = fb::GroupKind::Methods;
  // The field, the accessors that exist, or the candidates in the plan's order. Never empty.
  std::vector<FlatMember> members;
  bool is_readable = false;
  bool is_writable = false;
};

// The folder must outlive this and all that it returns. Throws as PlanFolder does.
class FlatType {
 public:
  // A generic definition is closed over stand-ins for its parameters.
  FlatType(PlanFolder& folder, Type& type) : folder_(folder), type_(folder.WithStandIns(type)) {}
  // For listing only. It opens no other plan, unless the type inherits members from there.
  FlatType(PlanFolder& folder, const Plan& plan, uint32_t index);

  Type& type() const { return type_; }
  const Plan& plan() const { return type_.plan(); }
  const fb::Type& record() const { return *type_.record; }
  std::string_view full_name() const { return type_.definition_name(); }
  std::vector<std::string> GenericParameters() const {
    return DeclaredNames(plan(), record()).of_type;
  }

  // Absent for an interface and for a type that inherits nothing.
  std::optional<std::string> Base() const;
  std::vector<std::string> Interfaces() const;

  // Also those of an abstract class.
  std::vector<FlatMember> Constructors() const;
  // Sorted by name.
  std::vector<FlatGroup> Groups(Scope scope) const;

 private:
  FlatGroup Expand(const fb::Group& group) const;

  PlanFolder& folder_;
  Type& type_;
};

}  // namespace zmeta::tools
