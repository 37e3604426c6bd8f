// Decides all that goes into an assembly's plan. How it is laid out is the writer's concern.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "builder/planner/annotator.h"
#include "builder/planner/assemblies/assembly_set.h"
#include "builder/planner/assemblies/hierarchy.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/extension_classes.h"
#include "builder/planner/flattener.h"
#include "builder/planner/member_reader.h"
#include "builder/planner/rule_book.h"
#include "builder/planner/selection.h"
#include "builder/planner/settings.h"
#include "builder/planner/xlua_lists.h"

namespace zmeta::planner {

struct PlannedType {
  const Definition* definition = nullptr;
  const Type* self = nullptr;
  std::string_view name_space;
  std::string_view name;
  Flags<fb::TypeFlags> flags;

  // A forwarded type has none of the rest.
  const Ancestry* ancestry = nullptr;
  std::vector<GenericParameter> generic_parameters;
  const std::vector<Member>* members = nullptr;
  // For each member, its ordinal in the Player, or kAbsent if the Player lacks it.
  std::vector<uint32_t> ordinals;
  FlatMembers flat;
  FlatMembers interior;  // Empty unless it is Openable.
  OptionalRule marshal;
  std::vector<std::string_view> extension_classes;
};

// Points into the Planner that made it.
struct AssemblyPlan {
  const Assembly* assembly = nullptr;
  // The listed types in order of their indices, then the forwarded ones.
  std::vector<PlannedType> types;
  std::vector<Omission> omissions;
  const PlayerImage* player = nullptr;  // Null unless the stripped assemblies were given.
};

// Reads an assembly's types only when a plan needs them. A plan is the same whichever others are
// made before it. Not thread-safe, and not to be used again once it has thrown.
class Planner {
 public:
  Planner(const AssemblySet& assemblies, const Settings& settings);

  // Names each pattern and rule that matches nothing. It takes no plan to tell.
  void WarnOfIdleSettings(const Warn& warn);

  AssemblyPlan Plan(const Assembly& assembly);

 private:
  void CheckFlattenedSize(const Assembly& assembly);
  PlannedType Name(const Definition& type);
  PlannedType PlanType(const Definition& type, std::vector<Omission>& omissions);
  void PlanForwarders(AssemblyPlan& plan);
  void PlanStripping(PlannedType& planned);

  const AssemblySet& assemblies_;
  const Settings& settings_;
  XLuaLists lists_{settings_.rules, assemblies_};
  Resolver resolver_{{[this](const Definition& type) { return lists_.MayOpen(type); },
                      [this](const Definition& type) { return lists_.IsMarked(type); }}};
  Hierarchy hierarchy_{resolver_};
  Selection selection_;
  RuleBook rule_book_;
  ExtensionClasses extension_classes_{settings_.rules, assemblies_, resolver_, hierarchy_};
  Annotator annotator_{rule_book_, hierarchy_};
  MemberReader members_{resolver_, selection_, annotator_};
  Flattener flattener_{resolver_.pool(), hierarchy_, members_, selection_};
};

}  // namespace zmeta::planner
