// A type as scripts see it: each name with its members, wherever those are declared.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/plan_folder.h"
#include "schema/spelling.h"

namespace zmeta::tools {

// One member, seen from a type that declares or inherits it.
struct FlatMember {
  const Plan& plan() const { return *declarer.plan; }
  std::string_view name() const { return plan().string(record->name()); }
  std::span<const fb::Parameter> parameters() const { return plan().parameters(*record); }
  std::string_view parameter_name(uint32_t position) const {
    return plan().parameter_name(index, position);
  }
  // Spells one of the member's TypeRefs, with a generic base's arguments substituted.
  std::string Spell(uint32_t type_ref) const { return SpellType(plan(), type_ref, generic_names); }

  Definition declarer;
  // A base is spelled with its arguments, the type itself by its full name alone.
  std::string declarer_name;
  bool inherited;
  uint32_t index;
  const fb::Member* record;
  GenericNames generic_names;
};

// All that one name means.
struct FlatGroup {
  // A property's accessors, or null.
  const FlatMember* getter() const { return has_getter ? &members.front() : nullptr; }
  const FlatMember* setter() const { return has_setter ? &members.back() : nullptr; }

  // After aliases.
  std::string_view name;
  fb::GroupKind kind = fb::GroupKind::Methods;
  // The field, the accessors that exist, or the candidates in the plan's order. Never empty.
  std::vector<FlatMember> members;
  bool has_getter = false;
  bool has_setter = false;
};

// The folder must outlive this and all that it returns. Throws as PlanFolder does.
class FlatType {
 public:
  // A forwarded type is followed to its definition.
  FlatType(PlanFolder& folder, const Plan& plan, uint32_t type_index);

  const Plan& plan() const { return *self_.plan; }
  const fb::Type& record() const { return *self_.type; }
  std::string_view full_name() const { return plan().string(record().full_name()); }
  const GenericNames& generic_names() const { return generic_names_; }

  // Absent for an interface and for a type that inherits nothing.
  std::optional<std::string> Base() const;
  std::vector<std::string> Interfaces() const;
  std::vector<FlatMember> Constructors() const;
  // Sorted by name.
  std::vector<FlatGroup> Groups(Scope scope) const;

 private:
  FlatGroup Expand(const fb::Group& group) const;
  FlatMember Follow(MemberRef ref) const;
  std::string Spell(uint32_t type_ref) const { return SpellType(plan(), type_ref, generic_names_); }

  PlanFolder& folder_;
  Definition self_;
  GenericNames generic_names_;
};

}  // namespace zmeta::tools
