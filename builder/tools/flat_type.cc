#include "builder/tools/flat_type.h"

#include <algorithm>

namespace zmeta::tools {

FlatType::FlatType(PlanFolder& folder, const Plan& plan, uint32_t type_index)
    : folder_(folder),
      self_(folder.Resolve(plan, plan.type(type_index).self())),
      generic_names_(DeclaredNames(*self_.plan, *self_.type)) {}

std::optional<std::string> FlatType::Base() const {
  const auto lineage = plan().list(record().lineage());
  if (lineage.empty() || record().kind() == fb::TypeKind::Interface) return std::nullopt;
  return Spell(lineage.back());
}

std::vector<std::string> FlatType::Interfaces() const {
  std::vector<std::string> names;
  for (const uint32_t ref : plan().list(record().interfaces())) names.push_back(Spell(ref));
  return names;
}

std::vector<FlatMember> FlatType::Constructors() const {
  if (record().constructors() == kAbsent) return {};
  return Expand(plan().group(record().constructors())).members;
}

std::vector<FlatGroup> FlatType::Groups(Scope scope) const {
  std::vector<FlatGroup> groups;
  plan().ForEachGroup(record(), scope,
                      [&](const fb::Group& group) { groups.push_back(Expand(group)); });
  std::sort(groups.begin(), groups.end(),
            [](const FlatGroup& a, const FlatGroup& b) { return a.name < b.name; });
  return groups;
}

FlatGroup FlatType::Expand(const fb::Group& group) const {
  FlatGroup flat;
  flat.name = plan().string(group.name());
  flat.kind = group.kind();
  const auto candidates = plan().candidates(group);
  const bool is_property = group.kind() == fb::GroupKind::Property;
  for (const uint32_t bits : candidates) {
    if (bits != kAbsent || !is_property) flat.members.push_back(Follow(MemberRef::Unpack(bits)));
  }
  flat.has_getter = is_property && candidates.front() != kAbsent;
  flat.has_setter = is_property && candidates.back() != kAbsent;
  if (flat.members.empty()) plan().file().FailAsInvalid("a property has no accessor");
  if (flat.has_setter && flat.setter()->parameters().size() != 1) {
    plan().file().FailAsInvalid("a setter does not take one value");
  }
  return flat;
}

FlatMember FlatType::Follow(MemberRef ref) const {
  const auto lineage = plan().list(record().lineage());
  if (ref.depth > lineage.size()) plan().file().FailAsInvalid("a member reference is too deep");

  FlatMember member{};
  member.inherited = ref.depth < lineage.size();
  member.declarer = member.inherited ? folder_.Resolve(plan(), lineage[ref.depth]) : self_;
  member.declarer_name = member.inherited ? Spell(lineage[ref.depth]) : std::string(full_name());
  member.index = member.plan().member_index(*member.declarer.type, ref.position);
  member.record = &member.plan().member(member.index);
  member.generic_names = DeclaredNames(member.plan(), *member.declarer.type, member.record);
  if (member.inherited) {
    member.generic_names.of_type.clear();
    for (const uint32_t argument : plan().list(plan().type_ref(lineage[ref.depth]).arguments())) {
      member.generic_names.of_type.push_back(Spell(argument));
    }
  }
  return member;
}

}  // namespace zmeta::tools
