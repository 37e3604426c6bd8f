#include "builder/tools/flat_type.h"

#include <algorithm>

#include "schema/model/interiors.h"

namespace zmeta::tools {
namespace {

// Stand-ins need the core library's plan, and only inherited members need stand-ins.
Type& ForListing(PlanFolder& folder, Type& type) {
  const bool inherits =
      !IsValueType(type.kind) && !type.plan().list(type.record->lineage()).empty();
  return inherits || type.is(fb::TypeFlags::Openable) ? folder.WithStandIns(type) : type;
}

bool OpenIfShown(PlanFolder& folder, Type& type) {
  if (!folder.shows_internal_types() || !type.is(fb::TypeFlags::Openable)) return false;
  xlua_rules::Open(folder, type);
  return true;
}

}  // namespace

void ListOpenedNames(TypeSystem& types, Type& type, Scope scope,
                     std::vector<std::string_view>& names) {
  const Plan& plan = type.plan();
  const fb::Interior* interior =
      xlua_rules::IsOpened(types, type) ? plan.FindInterior(*type.record) : nullptr;
  if (interior == nullptr) return;
  plan.ForEachGroup(*interior, scope,
                    [&](const fb::Group& group) { names.push_back(plan.string(group.name())); });
}

FlatType::FlatType(PlanFolder& folder, Type& type)
    : folder_(folder), type_(folder.WithStandIns(type)), is_opened_(OpenIfShown(folder, type_)) {}

FlatType::FlatType(PlanFolder& folder, const Plan& plan, uint32_t index)
    : folder_(folder),
      type_(ForListing(folder, folder.TypeAt(plan, index))),
      is_opened_(OpenIfShown(folder, type_)) {}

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
  if (is_opened_ && !type_.is(fb::TypeFlags::Abstract)) {
    const Candidates all = xlua_rules::ShownConstructorsOf(folder_, type_);
    return {all.begin(), all.end()};
  }
  if (record().constructors() == kAbsent) return {};
  return Expand(plan().group(record().constructors())).members;
}

std::vector<FlatGroup> FlatType::Groups(Scope scope) const {
  std::vector<FlatGroup> groups;
  const std::set<std::string_view> opened = OpenedNames(scope);
  for (const std::string_view name : opened) groups.push_back(Find(scope, name));
  plan().ForEachGroup(record(), scope, [&](const fb::Group& group) {
    if (!opened.contains(plan().string(group.name()))) groups.push_back(Expand(group));
  });
  std::ranges::sort(groups, [](const FlatGroup& a, const FlatGroup& b) { return a.name < b.name; });
  return groups;
}

std::set<std::string_view> FlatType::OpenedNames(Scope scope) const {
  std::vector<std::string_view> names;
  if (is_opened_) ListOpenedNames(folder_, type_, scope, names);
  std::erase_if(names, [&](std::string_view name) {
    return !xlua_rules::FindOpened(folder_, type_, scope, name);
  });
  return {names.begin(), names.end()};
}

FlatGroup FlatType::Find(Scope scope, std::string_view name) const {
  const auto opened =
      is_opened_ ? xlua_rules::FindOpened(folder_, type_, scope, name) : std::nullopt;
  if (!opened) {
    const fb::Group* group = FindGroup(type_, scope, name);
    return group ? Expand(*group) : FlatGroup();
  }
  const auto& [methods, value] = *opened;
  if (!methods.empty()) return {name, fb::GroupKind::Methods, {methods.begin(), methods.end()}};
  if (!value.any().is_method()) return {name, fb::GroupKind::Field, {&value.any()}, value};
  FlatGroup property{name, fb::GroupKind::Property, {value.reader, value.writer}, value};
  std::erase(property.members, nullptr);
  return property;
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
