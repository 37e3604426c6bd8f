#include "builder/tools/check/context.h"

#include <algorithm>

#include "builder/tools/check/syntax.h"
#include "schema/spelling.h"
#include "schema/suggestion.h"

namespace zmeta::check {
namespace {

constexpr char kStripped[] = " was stripped from the Player";

}  // namespace

void Context::Report(const std::string& message) const {
  if (!place.is_protected) notes->findings.emplace(place.line, message);
}

bool Context::ExcusesMissing(std::string_view name) const {
  if (place.is_probe) notes->probed_names.insert(name);
  return place.is_protected || notes->probed_names.contains(name) ||
         knowledge.added_names.contains(name);
}

void Context::Use(const ScriptType& type) {
  usage.Add(type.definition);
  if (type.is(fb::TypeFlags::Stripped)) Report(std::string(FullName(type.definition)) + kStripped);
}

void Context::Use(const ScriptMember& member) { UseOneOf({&member, 1}); }

void Context::UseOneOf(std::span<const ScriptMember> members) {
  bool all_are_stripped = !members.empty();
  for (const ScriptMember& member : members) {
    Keep(member);
    all_are_stripped &= member.is(fb::MemberFlags::Stripped);
  }
  if (!all_are_stripped) return;
  const ScriptMember& first = members.front();
  const Plan& plan = first.plan();
  std::string name(plan.string(first.record->name()));
  if (members.size() == 1 && first.record->kind() >= fb::MemberKind::Method) {
    name = SpellSignatureKey(plan, *first.record,
                             DeclaredNames(plan, first.owner->record(), first.record));
  }
  Report(std::string(FullName(first.owner->definition)) + '.' + name + kStripped);
}

void Context::Keep(const ScriptMember& member) {
  if (member.record != nullptr) usage.Add(member.owner->definition).members.insert(member.record);
}

void Context::Keep(const MemberGroup* group) {
  if (group == nullptr) return;
  for (const ScriptMember& member : group->members) Keep(member);
}

void Context::Keep(std::string_view type_name, std::string_view instance_member) {
  if (const ScriptType* type = types.Named(type_name)) {
    Keep(types.Find(*type, Scope::kInstance, instance_member));
  }
}

void Context::Instantiate(const std::string& name, const TypeList& arguments) {
  const auto is_value_type = [](const ScriptType* type) { return type->is_value_type(); };
  if (AreFullyKnown(arguments) && std::any_of(arguments.begin(), arguments.end(), is_value_type)) {
    usage.instantiations.insert(name);
  }
}

std::string Suggest(std::string_view wrong, std::span<const std::string_view> candidates) {
  const std::string_view nearest = NearestName(wrong, candidates);
  return nearest.empty() ? "" : "; did you mean " + Quote(nearest) + '?';
}

}  // namespace zmeta::check
