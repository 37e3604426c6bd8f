#include "builder/writer/plan_writer.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "builder/planner/assemblies/error.h"
#include "builder/writer/pools.h"
#include "platform/text.h"
#include "schema/hash.h"
#include "schema/sealed_file.h"
#include "schema/traits.h"

namespace zmeta::writer {
namespace {

using fb::TypeFlags;
using planner::NameTable;
using planner::PlannedType;

template <typename T>
uint32_t SizeOf(const std::vector<T>& items) {
  return static_cast<uint32_t>(items.size());
}

fb::MemberKind KindOf(const planner::Member& member) {
  if (member.constant) return fb::MemberKind::Constant;
  if (member.role == planner::Role::kField) return fb::MemberKind::Field;
  return member.role == planner::Role::kConstructor ? fb::MemberKind::Constructor
                                                    : fb::MemberKind::Method;
}

uint32_t TraitsOf(const planner::FlatMembers& flat) {
  const auto has_methods = [&](Scope scope, std::string_view name) {
    const NameTable& table = scope == Scope::kStatic ? flat.statics : flat.instances;
    return std::ranges::any_of(table.groups, [&](const NameTable::Group& group) {
      return group.kind == fb::GroupKind::Methods && group.name == name;
    });
  };
  const bool has_aliases = flat.statics.has_aliases || flat.instances.has_aliases;
  return traits::OfNames(UINT32_MAX, has_methods) | (has_aliases ? traits::kAliases : 0);
}

// Records are appended as they are met, so each step that may append is a statement of its own:
// the order in which a call's arguments are evaluated differs between compilers.
class PlanWriter {
 public:
  PlanWriter(const planner::AssemblyPlan& plan, const planner::PlanIds& plan_ids)
      : plan_(plan), plan_ids_(plan_ids) {}

  std::vector<uint8_t> Write() {
    AddAssembly(*plan_.assembly);
    for (const PlannedType& type : plan_.types) AddType(type);
    for (const planner::Omission& omission : plan_.omissions) {
      const uint32_t subject = AddNote(omission.subject);
      omissions_.emplace_back(subject, AddNote(omission.reason));
    }
    return Finish();
  }

 private:
  uint16_t Narrow(uint32_t index, std::string_view what) const {
    if (index > UINT16_MAX) {
      throw planner::BuildError(plan_.assembly->path().string(), ": uses too many ", what);
    }
    return static_cast<uint16_t>(index);
  }

  uint16_t AddAssembly(const planner::Assembly& assembly) {
    const auto [known, is_new] = assembly_indices_.try_emplace(&assembly, SizeOf(assemblies_));
    if (is_new) {
      assemblies_.emplace_back(strings_.Intern(assembly.name()),
                               std::bit_cast<fb::Mvid>(assembly.mvid()),
                               ToDigest(plan_ids_.at(&assembly)));
      if (plan_.player != nullptr) {
        const planner::Assembly* linked = plan_.player->CounterpartOf(assembly);
        linked_mvids_.push_back(std::bit_cast<fb::Mvid>((linked ? *linked : assembly).mvid()));
      }
    }
    return Narrow(known->second, "assemblies");
  }

  uint32_t AddTypeRef(const planner::Type* type) {
    if (const auto known = type_ref_indices_.find(type); known != type_ref_indices_.end()) {
      return known->second;
    }
    if (const planner::Definition* definition = type->definition) {
      const uint32_t arguments = AddTypeList(type->parts);
      const uint16_t assembly = AddAssembly(*definition->assembly);
      type_refs_.emplace_back(type->kind, 0, assembly, definition->index,
                              strings_.Intern(definition->full_name), arguments);
    } else if (type->parts.empty()) {
      type_refs_.emplace_back(type->kind, 0, 0, type->number, 0, 0);
    } else {
      const uint32_t element = AddTypeRef(type->parts[0]);
      type_refs_.emplace_back(type->kind, type->number, 0, element, 0, 0);
    }
    return type_ref_indices_[type] = SizeOf(type_refs_) - 1;
  }

  uint32_t AddTypeList(const planner::TypeList& types) {
    std::vector<uint32_t> refs;
    for (const planner::Type* type : types) refs.push_back(AddTypeRef(type));
    return lists_.Intern(std::move(refs));
  }

  void AddType(const PlannedType& type) {
    const planner::Definition& definition = *type.definition;
    const uint32_t full_name = strings_.Intern(definition.full_name);
    const uint32_t name_space = strings_.Intern(type.name_space);
    const uint32_t name = strings_.Intern(type.name);
    const uint32_t self = AddTypeRef(type.self);
    type_traits_.push_back(TraitsOf(type.flat));
    extension_classes_.push_back(AddStringList(type.extension_classes));
    blacklisted_names_.push_back(AddStringList(type.flat.instances.blacklisted_names));
    if (!type.flags.Has(TypeFlags::Hidden) || type.flags.Has(TypeFlags::Internal)) {
      type_names_.emplace_back(HashName(definition.full_name), SizeOf(types_));
    }
    if (type.flags.Has(TypeFlags::Forwarded)) {
      const fb::Range none;
      types_.emplace_back(full_name, name_space, name, 0, kAbsent, definition.kind,
                          definition.storage, type.flags.bits(), self, 0, 0, none, none, kAbsent,
                          none, none, kAbsent);
      return;
    }

    const uint32_t enclosing = definition.enclosing ? definition.enclosing->index : kAbsent;
    const uint32_t lineage = AddTypeList(type.ancestry->lineage);
    const uint32_t interfaces = AddTypeList(type.ancestry->interfaces);
    const fb::Range generic_parameters(AddGenericParameters(type.generic_parameters),
                                       SizeOf(type.generic_parameters));
    const fb::Range members(SizeOf(members_), SizeOf(*type.members));
    for (uint32_t i = 0; i < members.count(); ++i) AddMember((*type.members)[i], type.ordinals[i]);
    const uint32_t constructors = AddConstructors(type.flat.constructors);
    const fb::Range static_names = AddNameTable(type.flat.statics);
    const fb::Range instance_names = AddNameTable(type.flat.instances);
    const uint32_t marshal = type.marshal ? AddMarshalRule(*type.marshal) : kAbsent;
    AddInterior(type);
    types_.emplace_back(full_name, name_space, name, definition.row.token().value(), enclosing,
                        definition.kind, definition.storage, type.flags.bits(), self, lineage,
                        interfaces, generic_parameters, members, constructors, static_names,
                        instance_names, marshal);
  }

  // Of the type that is about to be appended.
  void AddInterior(const PlannedType& type) {
    if (!type.flags.Has(TypeFlags::Openable) && type.ancestry->internal_interfaces.empty()) return;
    const uint32_t interfaces = AddTypeList(type.ancestry->internal_interfaces);
    const uint32_t constructors = AddConstructors(type.interior.constructors);
    const fb::Range static_names = AddNameTable(type.interior.statics);
    const fb::Range instance_names = AddNameTable(type.interior.instances);
    interiors_.emplace_back(SizeOf(types_), interfaces, constructors, static_names, instance_names);
  }

  uint32_t AddConstructors(const NameTable& table) {
    return table.groups.empty() ? kAbsent : AddGroup(table, table.groups[0]);
  }

  fb::Range AddNameTable(const NameTable& table) {
    std::vector<fb::Bucket> entries;
    entries.reserve(table.groups.size());
    for (const NameTable::Group& group : table.groups) {
      entries.emplace_back(HashName(group.name), AddGroup(table, group));
    }
    const std::vector<fb::Bucket> buckets = BuildHashTable(entries);
    return {buckets_.Intern(buckets), SizeOf(buckets)};
  }

  uint32_t AddGroup(const NameTable& table, const NameTable::Group& group) {
    const auto references = std::span(table.candidates).subspan(group.first, group.count);
    const uint32_t target = group.count == 1 ? references[0] : candidates_.Intern(references);
    return groups_.InternOne(
        {strings_.Intern(group.name), target, static_cast<uint16_t>(group.count), group.kind});
  }

  void AddMember(const planner::Member& member, uint32_t player_ordinal) {
    const uint32_t name = strings_.Intern(member.name);
    const uint32_t type = AddTypeRef(member.type);
    const uint32_t parameters = AddParameters(member.parameters);
    uint32_t detail = kAbsent;
    if (member.constant) detail = AddConstant(*member.constant);
    if (!member.generic_parameters.empty())
      detail = AddGenericParameters(member.generic_parameters);

    // A constant's value is in the plan, so the Player need not have the field.
    const bool is_lacking = player_ordinal == kAbsent;
    auto flags = member.flags;
    flags.Set(fb::MemberFlags::Stripped, is_lacking && !member.constant);
    members_.emplace_back(name, type, member.token.value(),
                          is_lacking ? member.ordinal : player_ordinal, parameters, detail,
                          member.parameters.size(), member.generic_parameters.size(), flags.bits(),
                          AddOptionalRule(member.marshal), KindOf(member));
  }

  uint32_t AddParameters(const std::vector<planner::Parameter>& parameters) {
    std::vector<fb::Parameter> records;
    std::vector<uint32_t> names;
    for (const planner::Parameter& parameter : parameters) {
      const uint32_t type = AddTypeRef(parameter.type);
      const uint32_t value =
          parameter.default_value ? AddConstant(*parameter.default_value) : kAbsent;
      records.emplace_back(type, value, parameter.flags.bits(), AddOptionalRule(parameter.marshal));
      names.push_back(AddNote(parameter.name));
    }
    member_notes_.push_back(parameter_names_.Intern(names));
    return parameters_.Intern(records);
  }

  uint32_t AddGenericParameters(const std::vector<planner::GenericParameter>& parameters) {
    std::vector<fb::GenericParameter> records;
    for (const planner::GenericParameter& parameter : parameters) {
      const uint32_t name = strings_.Intern(parameter.name);
      records.emplace_back(name, AddTypeList(parameter.constraints), parameter.attributes);
    }
    return generic_parameters_.Intern(records);
  }

  uint32_t AddConstant(const planner::Constant& constant) {
    if (constant.has_bytes()) {
      const auto size = static_cast<uint32_t>(constant.bytes.size());
      return constants_.InternOne({strings_.Intern(constant.bytes), size, constant.kind});
    }
    const fb::Digest halves = ToDigest(constant.bits);
    return constants_.InternOne({halves.low(), halves.high(), constant.kind});
  }

  uint32_t AddStringList(const auto& texts) {
    std::vector<uint32_t> offsets;
    for (const std::string_view text : texts) offsets.push_back(strings_.Intern(text));
    return lists_.Intern(std::move(offsets));
  }

  uint32_t AddMarshalRule(const planner::MarshalRule& rule) {
    return marshal_rules_.InternOne({AddStringList(rule.members), rule.kind});
  }

  uint16_t AddOptionalRule(const planner::OptionalRule& rule) {
    return rule ? Narrow(AddMarshalRule(*rule) + 1, "different marshal rules") : 0;
  }

  uint32_t AddNote(std::string_view text) { return notes_.Intern(ToValidUtf8(text)); }

  std::vector<uint8_t> Finish() const {
    // A FlatBuffer is built from its end: first what only tools read, last what opening touches.
    flatbuffers::FlatBufferBuilder builder;
    const auto note_strings = builder.CreateVector(notes_.bytes());
    const auto omissions = builder.CreateVectorOfStructs(omissions_);
    const auto parameter_names = builder.CreateVector(parameter_names_.items());
    const auto member_notes = builder.CreateVector(member_notes_);
    const auto strings = builder.CreateVector(strings_.bytes());
    const auto lists = builder.CreateVector(lists_.words());
    const auto marshal_rules = builder.CreateVectorOfStructs(marshal_rules_.items());
    const auto generic_parameters = builder.CreateVectorOfStructs(generic_parameters_.items());
    const auto constants = builder.CreateVectorOfStructs(constants_.items());
    const auto parameters = builder.CreateVectorOfStructs(parameters_.items());
    const auto members = builder.CreateVectorOfStructs(members_);
    const auto candidates = builder.CreateVector(candidates_.items());
    const auto groups = builder.CreateVectorOfStructs(groups_.items());
    const auto buckets = builder.CreateVectorOfStructs(buckets_.items());
    const auto type_refs = builder.CreateVectorOfStructs(type_refs_);
    const auto types = builder.CreateVectorOfStructs(types_);
    const auto type_names = builder.CreateVectorOfStructs(BuildHashTable(type_names_));
    const auto unless_all_empty = [&](const std::vector<uint32_t>& lists_by_type) {
      const bool has_any = std::ranges::any_of(lists_by_type, std::identity());
      return has_any ? builder.CreateVector(lists_by_type) : 0;
    };
    const auto extension_classes = unless_all_empty(extension_classes_);
    const auto blacklisted_names = unless_all_empty(blacklisted_names_);
    const auto type_traits = builder.CreateVector(type_traits_);
    const auto linked_mvids = plan_.player ? builder.CreateVectorOfStructs(linked_mvids_) : 0;
    const auto interiors = interiors_.empty() ? 0 : builder.CreateVectorOfStructs(interiors_);
    const auto assemblies = builder.CreateVectorOfStructs(assemblies_);
    builder.Finish(fb::CreatePlan(builder, kFormatVersion, assemblies, type_names, types, type_refs,
                                  buckets, groups, candidates, members, parameters, constants,
                                  generic_parameters, marshal_rules, lists, strings, member_notes,
                                  parameter_names, omissions, note_strings, type_traits,
                                  linked_mvids, interiors, extension_classes, blacklisted_names),
                   kPlanIdentifier);
    return Seal({builder.GetBufferPointer(), builder.GetSize()});
  }

  const planner::AssemblyPlan& plan_;
  const planner::PlanIds& plan_ids_;
  std::unordered_map<const planner::Assembly*, uint32_t> assembly_indices_;
  std::unordered_map<const planner::Type*, uint32_t> type_ref_indices_;

  std::vector<fb::Assembly> assemblies_;
  std::vector<fb::Mvid> linked_mvids_;
  std::vector<fb::Bucket> type_names_;
  std::vector<fb::Type> types_;
  std::vector<uint32_t> type_traits_;
  std::vector<fb::Interior> interiors_;
  std::vector<uint32_t> extension_classes_;
  std::vector<uint32_t> blacklisted_names_;
  std::vector<fb::TypeRef> type_refs_;
  RunPool<fb::Bucket> buckets_;
  RunPool<fb::Group> groups_;
  RunPool<uint32_t> candidates_;
  std::vector<fb::Member> members_;
  RunPool<fb::Parameter> parameters_;
  RunPool<fb::Constant> constants_;
  RunPool<fb::GenericParameter> generic_parameters_;
  RunPool<fb::MarshalRule> marshal_rules_;
  ListPool lists_;
  StringPool strings_;
  std::vector<uint32_t> member_notes_;
  RunPool<uint32_t> parameter_names_;
  std::vector<fb::Omission> omissions_;
  StringPool notes_;
};

}  // namespace

std::vector<uint8_t> WritePlan(const planner::AssemblyPlan& plan,
                               const planner::PlanIds& plan_ids) {
  return PlanWriter(plan, plan_ids).Write();
}

}  // namespace zmeta::writer
