#include "builder/tools/flat_type.h"

#include <algorithm>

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

std::vector<std::string> FlatType::ExtensionClasses() const {
  std::vector<std::string> names;
  for (const uint32_t name : plan().extension_classes(record())) {
    names.emplace_back(plan().string(name));
  }
  return names;
}

std::string FlatType::SourceOfExtensionClass(std::string_view name) const {
  // Each of these lists has a type before those that derive from it.
  for (const uint32_t list : {record().interfaces(), record().lineage()}) {
    for (const uint32_t ref : plan().list(list)) {
      const FlatType supertype(folder_, folder_.ResolveIn(type_, ref));
      if (std::ranges::count(supertype.ExtensionClasses(), name) > 0) {
        return std::string(supertype.full_name());
      }
    }
  }
  return std::string(full_name());
}

std::vector<Member*> FlatType::Constructors() const {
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
  FlatGroup flat{plan().string(group.name()), group.kind()};
  for (const uint32_t ref : plan().candidates(group)) {
    if (ref != kAbsent || group.kind() != fb::GroupKind::Property)
      flat.members.push_back(&folder_.MemberOf(type_, ref));
  }
  if (group.kind() != fb::GroupKind::Methods) flat.value = ValueOf(folder_, type_, group);
  return flat;
}

}  // namespace zmeta::tools
