#include "builder/tools/flat_type.h"

#include <algorithm>

#include "schema/model/members.h"

namespace zmeta::tools {
namespace {

// Stand-ins need the core library's plan, and only inherited members need stand-ins.
Type& ForListing(PlanFolder& folder, Type& type) {
  const bool inherits =
      !IsValueType(type.kind) && !type.plan().list(type.record->lineage()).empty();
  return inherits ? folder.WithStandIns(type) : type;
}

}  // namespace

FlatType::FlatType(PlanFolder& folder, const Plan& plan, uint32_t index)
    : folder_(folder), type_(ForListing(folder, folder.TypeAt(plan, index))) {}

// These two spell the names as this plan has them, so that they need no other plan.
std::optional<std::string> FlatType::Base() const {
  const auto lineage = plan().list(record().lineage());
  if (lineage.empty() || type_.kind == TypeKind::Interface) return std::nullopt;
  return SpellType(plan(), lineage.back(), DeclaredNames(plan(), record()));
}

std::vector<std::string> FlatType::Interfaces() const {
  std::vector<std::string> names;
  for (const uint32_t ref : plan().list(record().interfaces())) {
    names.push_back(SpellType(plan(), ref, DeclaredNames(plan(), record())));
  }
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
  std::ranges::sort(groups, [](const FlatGroup& a, const FlatGroup& b) { return a.name < b.name; });
  return groups;
}

FlatGroup FlatType::Expand(const fb::Group& group) const {
  FlatGroup flat;
  flat.name = plan().string(group.name());
  flat.kind = group.kind();
  std::vector<Member*> members;
  if (group.kind() == fb::GroupKind::Methods) {
    for (const uint32_t ref : plan().candidates(group))
      members.push_back(&folder_.MemberOf(type_, ref));
  } else {
    const ValueMember value = ValueOf(folder_, type_, group);
    flat.is_readable = value.reader != nullptr;
    flat.is_writable = value.writer != nullptr;
    members = {&value.any()};
    if (flat.is_writable && value.writer != &value.any()) members.push_back(value.writer);
  }
  for (Member* member : members) {
    flat.members.push_back(
        {member, member->record, member->owner != &type_, GenericNamesOf(*member)});
  }
  return flat;
}

}  // namespace zmeta::tools
