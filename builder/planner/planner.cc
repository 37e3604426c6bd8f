#include "builder/planner/planner.h"

#include <algorithm>
#include <utility>

#include "builder/planner/assemblies/attributes.h"
#include "builder/planner/list_checks.h"

namespace zmeta::planner {
namespace {

using fb::TypeFlags;

constexpr uint64_t kMaxFlattenedSize = 1 << 25;

void Append(std::vector<Omission>& all, const std::vector<Omission>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

Planner::Planner(const AssemblySet& assemblies, const Settings& settings)
    : assemblies_(assemblies),
      settings_(settings),
      selection_(settings.patterns, lists_, resolver_, hierarchy_),
      rule_book_(settings.rules, assemblies, resolver_) {}

void Planner::WarnOfIdleSettings(const Warn& warn) {
  selection_.WarnOfIdlePatterns(assemblies_.All(), warn);
  rule_book_.WarnOfIdleRules(warn);
  extension_classes_.WarnOfIdleClasses(warn);
  WarnOfIdleListEntries(settings_.rules, assemblies_, resolver_, hierarchy_, warn);
}

AssemblyPlan Planner::Plan(const Assembly& assembly) {
  const TypeDirectory& directory = resolver_.DirectoryOf(assembly);
  AssemblyPlan plan{&assembly, {}, directory.omissions()};
  if (settings_.player) plan.player = &*settings_.player;
  plan.types.reserve(directory.listed().size() + directory.forwarders().size());
  assembly.Reading([&] {
    CheckFlattenedSize(assembly);
    for (const Definition* type : directory.listed()) {
      plan.types.push_back(PlanType(*type, plan.omissions));
    }
    PlanForwarders(plan);
  });
  return plan;
}

// Each type lists all that it inherits, so the work can grow with the square of the file's size.
// Counting it first takes little time, and no memory that planning would not take.
void Planner::CheckFlattenedSize(const Assembly& assembly) {
  uint64_t size = 0;
  for (const Definition* type : resolver_.DirectoryOf(assembly).listed()) {
    const Ancestry& ancestry = hierarchy_.AncestryOf(*type);
    size += ancestry.lineage.size() + ancestry.interfaces.size();
    if (selection_.ExposureOf(*type) >= Exposure::kPartial) {
      for (const Definition* source : hierarchy_.SourcesOf(*type)) {
        const Declarations& declared = members_.DeclarationsOf(*source);
        size += std::max(declared.members.size(), declared.implementations.size());
      }
    }
    if (size > kMaxFlattenedSize) {
      throw BuildError(assembly.path().string(), ": its types have more than ",
                       std::to_string(kMaxFlattenedSize),
                       " members and supertypes, inherited ones counted; --exclude some");
    }
  }
}

PlannedType Planner::Name(const Definition& type) {
  const Definition* outermost = &type;
  while (outermost->enclosing != nullptr) outermost = outermost->enclosing;
  PlannedType planned;
  planned.definition = &type;
  planned.self = resolver_.pool().Named(type);
  planned.name_space = outermost->row.name().name_space;
  planned.name = type.row.name().name;
  return planned;
}

PlannedType Planner::PlanType(const Definition& type, std::vector<Omission>& omissions) {
  const Attributes attributes(type.row.custom_attributes());
  const Declarations& declarations = members_.DeclarationsOf(type);
  const bool is_exposed = selection_.ExposureOf(type) >= Exposure::kPartial;

  PlannedType planned = Name(type);
  planned.ancestry = &hierarchy_.AncestryOf(type);
  planned.generic_parameters = members_.GenericParametersOf(type);
  planned.members = &declarations.members;
  try {
    planned.marshal = annotator_.RuleOf(type, {type.row.token()}, attributes, *planned.self);
  } catch (const BuildError&) {
    // As with members, what is not public fails no build.
    if (type.is_in_both_dialects()) throw;
  }
  if (is_exposed) planned.flat = flattener_.Flatten(type);
  if (is_exposed && type.may_open)
    planned.interior = flattener_.FlattenInterior(type, planned.flat);
  if (is_exposed && type.is_public) {
    planned.extension_classes = extension_classes_.Of(type);
    Append(omissions, planned.ancestry->omissions);
    Append(omissions, planned.flat.omissions);
    for (const Omission& omission : planned.flat.omissions) {
      resolver_.AllowanceOf(*type.assembly).Charge(omission);
    }
  }
  if (is_exposed || !type.is_public) Append(omissions, declarations.omissions);

  const auto is_extension = [](const Member& member) {
    return member.flags.Has(fb::MemberFlags::Extension);
  };
  Flags<TypeFlags>& flags = planned.flags;
  flags.Set(TypeFlags::Abstract, (type.row.flags() & metadata::TypeAttributes::kAbstract) != 0);
  flags.Set(TypeFlags::Sealed, type.is_sealed());
  flags.Set(TypeFlags::Hidden, !is_exposed || !type.is_public);
  flags.Set(TypeFlags::Internal, is_exposed && !type.is_public);
  flags.Set(TypeFlags::Enclosed, type.is_enclosed());
  flags.Set(TypeFlags::Openable, is_exposed && type.may_open);
  flags.Set(TypeFlags::StackOnly, type.is_stack_only);
  flags.Set(TypeFlags::Extensions,
            std::any_of(planned.members->begin(), planned.members->end(), is_extension));
  flags.Set(TypeFlags::Marked, lists_.IsMarked(type));
  flags.Set(TypeFlags::BitFlags, type.kind == fb::TypeKind::Enum && attributes.flags);
  const std::optional<metadata::ClassLayout> layout = type.row.layout();
  flags.Set(TypeFlags::Sized, layout && layout->size() != 0);
  PlanStripping(planned);
  return planned;
}

void Planner::PlanStripping(PlannedType& planned) {
  const std::vector<Member>& members = *planned.members;
  if (!settings_.player) {
    for (const Member& member : members) planned.ordinals.push_back(member.ordinal);
    return;
  }
  auto ordinals = settings_.player->OrdinalsOf(*planned.definition, members, resolver_);
  planned.flags.Set(TypeFlags::Stripped, !ordinals);
  planned.ordinals = ordinals ? std::move(*ordinals) : std::vector(members.size(), kAbsent);
}

void Planner::PlanForwarders(AssemblyPlan& plan) {
  for (const auto& forwarder : resolver_.DirectoryOf(*plan.assembly).forwarders()) {
    try {
      const Definition& type = resolver_.Find(*plan.assembly, forwarder.full_name);
      if (!type.is_public || selection_.ExposureOf(type) < Exposure::kPartial) continue;
      plan.types.push_back(Name(type));
      plan.types.back().flags.Set(TypeFlags::Forwarded);
    } catch (const Unbindable& cause) {
      plan.omissions.push_back(Omission::OfType(forwarder.full_name, cause));
      resolver_.AllowanceOf(*plan.assembly).Charge(plan.omissions.back());
    }
  }
}

}  // namespace zmeta::planner
