#include "builder/tools/check/flow/value.h"

#include "builder/tools/check/flow/type_index.h"
#include "platform/error.h"
#include "schema/model/interiors.h"

namespace zmeta::check {

const MemberGroup* MemberGroups::Find(Type& type, Scope scope, std::string_view name) {
  const auto [entry, is_new] = by_name_.try_emplace({&type, scope, std::string(name)});
  std::optional<MemberGroup>& found = entry->second;
  if (is_new) {
    const fb::Group* group = FindGroup(type, scope, name);
    if (group != nullptr && group->kind() != fb::GroupKind::Methods) {
      found = {Concat(ShownNameOf(type), ".", name), {}, ValueOf(types_, type, *group)};
    } else if (auto methods = FindMethodsOrKey(types_, type, scope, name); !methods.empty()) {
      found = {Concat(ShownNameOf(type), ".", name), {methods.begin(), methods.end()}};
    }
  }
  return found ? &*found : nullptr;
}

const MemberGroup* MemberGroups::FindOpened(Type& type, Scope scope, std::string_view name) {
  const std::optional<xlua_rules::Meaning> opened =
      xlua_rules::FindOpened(types_, type, scope, name);
  if (!opened) return nullptr;
  const auto& [methods, value] = *opened;
  const MemberGroup group{
      Concat(ShownNameOf(type), ".", name), {methods.begin(), methods.end()}, value};
  return &opened_by_name_.try_emplace({&type, scope, std::string(name)}, group).first->second;
}

const MemberGroup* MemberGroups::OfMethods(const std::string& name, Candidates methods) {
  if (methods.empty()) return nullptr;
  const MemberGroup group{name, {methods.begin(), methods.end()}};
  return &by_methods_.try_emplace({name, group.methods}, group).first->second;
}

}  // namespace zmeta::check
