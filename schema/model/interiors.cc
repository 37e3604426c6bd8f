#include "schema/model/interiors.h"

#include <algorithm>

#include "platform/error.h"
#include "schema/model/relations.h"

namespace zmeta::xlua_rules {
namespace {

Type& DefinitionOrSelf(Type& type) { return type.definition ? *type.definition : type; }

// For two members of one type, its own or inherited.
bool IsMoreDerived(const Member* a, const Member* b) {
  const auto depth = [](const Member* of) {
    return of->plan().list(of->owner->record->lineage()).size();
  };
  return depth(a) > depth(b);
}

Member* MoreDerivedOf(Member* a, Member* b) {
  return a == nullptr || (b != nullptr && IsMoreDerived(b, a)) ? b : a;
}

// `group` belongs to the Interior of `opened`. Both lists have the most derived type's first.
Candidates JoinOverloads(TypeSystem& types, Type& type, Candidates shown, Type& opened,
                         const fb::Group& group) {
  const Candidates added = MethodsOf(types, opened, group);
  if (shown.empty() || added.empty()) return shown.empty() ? added : shown;
  auto& joined = types.openings().joined_overloads;
  if (const Candidates* known = joined.Find({&type, &group})) return *known;
  if (added[0]->is(fb::MemberFlags::Static) != shown[0]->is(fb::MemberFlags::Static)) {
    opened.plan().file().FailAsInvalid("a method is listed in the wrong scope");
  }
  const std::span<Member*> all = types.arena().NewArray<Member*>(shown.size() + added.size());
  std::merge(shown.begin(), shown.end(), added.begin(), added.end(), all.begin(), IsMoreDerived);
  return joined.Set({&type, &group}, all);
}

const Member* FirstOf(const Meaning& meaning) {
  return meaning.methods.empty() ? &meaning.value.any() : meaning.methods.front();
}

}  // namespace

bool Open(TypeSystem& types, Type& type) {
  if (!MayOpen(type)) {
    Fail(NameOf(type), " may not be opened to scripts. To allow it, ", kHowToAllowOpening);
  }
  if (DefinitionOrSelf(type).is_opened) return false;
  const Plan& plan = type.plan();
  for (const uint32_t ref : plan.list(type.record->lineage())) {
    Type& base = types.DefinitionOf(*type.assembly, plan.type_ref(ref));
    base.is_opened = base.is(fb::TypeFlags::Openable);
  }
  DefinitionOrSelf(type).is_opened = true;
  types.openings().is_any = true;
  return true;
}

bool IsOpened(TypeSystem& types, Type& type) {
  Type* step = &DefinitionOrSelf(type);
  while (!step->is_opened && step->is(fb::TypeFlags::Enclosed) &&
         step->is(fb::TypeFlags::Openable)) {
    step = &types.EnsureBinding(*step->assembly, step->record->enclosing());
  }
  return step->is_opened;
}

Type* FindNearestOpened(TypeSystem& types, Type& type) {
  if (!types.openings().is_any || type.is_open()) return nullptr;
  Type* step = &type;
  while (step != nullptr && !IsOpened(types, *step)) step = BaseOf(types, *step);
  return step;
}

Meaning MeaningOf(TypeSystem& types, Type& type, const fb::Group& group) {
  if (group.kind() == fb::GroupKind::Methods) return {MethodsOf(types, type, group)};
  return {{}, ValueOf(types, type, group)};
}

std::optional<Meaning> FindOpened(TypeSystem& types, Type& type, Scope scope,
                                  std::string_view name) {
  Type* opened = FindNearestOpened(types, type);
  const fb::Interior* interior = opened ? opened->plan().FindInterior(*opened->record) : nullptr;
  const fb::Group* group = interior ? opened->plan().FindGroup(*interior, scope, name) : nullptr;
  if (group == nullptr || opened->is_open()) return std::nullopt;
  const Meaning added = MeaningOf(types, *opened, *group);
  if (FirstOf(added)->is(fb::MemberFlags::Static) != (scope == Scope::kStatic)) {
    opened->plan().file().FailAsInvalid("a member is listed in the wrong scope");
  }
  const fb::Group* public_group = FindGroup(type, scope, name);
  if (public_group == nullptr) return added;

  const Meaning shown = MeaningOf(types, type, *public_group);
  if (group->kind() != public_group->kind() || group->kind() == fb::GroupKind::Field) {
    if (IsMoreDerived(FirstOf(added), FirstOf(shown))) return added;
    return std::nullopt;
  }
  return Meaning{JoinOverloads(types, type, shown.methods, *opened, *group),
                 {MoreDerivedOf(shown.value.reader, added.value.reader),
                  MoreDerivedOf(shown.value.writer, added.value.writer)}};
}

Candidates FindShownMethods(TypeSystem& types, Type& type, Scope scope, std::string_view name) {
  const std::optional<Meaning> meaning = FindOpened(types, type, scope, name);
  return meaning ? meaning->methods : FindMethods(types, type, scope, name);
}

Candidates ShownConstructorsOf(TypeSystem& types, Type& type) {
  const Candidates shown = ConstructorsOf(types, type);
  if (type.is(fb::TypeFlags::Abstract) || !IsOpened(types, type)) return shown;
  const fb::Interior* interior = type.plan().FindInterior(*type.record);
  if (interior == nullptr || interior->constructors() == kAbsent) return shown;
  return JoinOverloads(types, type, shown, type, type.plan().group(interior->constructors()));
}

}  // namespace zmeta::xlua_rules
