#include "builder/tools/check/flow/context.h"

#include <algorithm>

#include "builder/tools/check/syntax/syntax.h"
#include "platform/error.h"
#include "schema/model/relations.h"
#include "schema/suggestion.h"

namespace zmeta::check {
namespace {

constexpr char kStripped[] = " was stripped from the Player";

}  // namespace

void Context::Report(const std::string& message) const {
  if (!place.is_protected && !place.is_guess) notes->findings.emplace(place.line, message);
}

bool Context::ExcusesMissing(std::string_view name) const {
  if (place.is_probe) notes->probed_names.insert(name);
  return place.is_protected || notes->probed_names.contains(name) ||
         knowledge.added_names.contains(name);
}

void Context::Use(const Type& type) {
  usage.Add(type);
  if (type.is(fb::TypeFlags::Stripped)) Report(Concat(type.definition_name(), kStripped));
}

void Context::UseOneOf(std::span<Member* const> members) {
  Keep(members);
  const auto is_stripped = [](const Member* member) {
    return member->is(fb::MemberFlags::Stripped);
  };
  if (members.empty() || !std::ranges::all_of(members, is_stripped)) return;
  const Member& first = *members.front();
  Report(Concat(first.owner->definition_name(), ".",
                members.size() == 1 ? DeclaredKeyOf(first) : std::string(first.name()), kStripped));
}

void Context::Keep(const Member* member) {
  if (member != nullptr) usage.Add(*member);
}

void Context::Keep(std::span<Member* const> members) {
  for (const Member* member : members) Keep(member);
}

void Context::Keep(const MemberGroup* group) {
  if (group == nullptr) return;
  Keep(group->methods);
  Keep(group->value.reader);
  Keep(group->value.writer);
}

void Context::Keep(std::string_view type_name, std::string_view instance_member) {
  if (Type* type = index.Find(type_name))
    Keep(groups.Find(*type, Scope::kInstance, instance_member));
}

void Context::Instantiate(const std::string& name, std::span<const fb::GenericParameter> parameters,
                          TypeList arguments) {
  for (Type* type : ClassesToConstruct(parameters, arguments)) {
    if (Member* constructor = FindDefaultConstructor(types, *type)) Use(*constructor);
  }
  if (NeedsOwnCode(arguments) && AreFullyKnown(arguments)) usage.instantiations.insert(name);
}

std::string Suggest(std::string_view wrong, std::span<const std::string_view> candidates) {
  const std::string_view nearest = NearestName(wrong, candidates);
  return nearest.empty() ? "" : "; did you mean " + Quote(nearest) + '?';
}

}  // namespace zmeta::check
