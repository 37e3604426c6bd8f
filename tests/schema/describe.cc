#include "tests/schema/describe.h"

#include "schema/spelling.h"

namespace zmeta {
namespace {

// A record's every byte counts, so that no field can be forgotten here.
template <typename Record>
std::string DescribeBytes(const Record& record) {
  return {reinterpret_cast<const char*>(&record), sizeof record};
}

std::string DescribeConstant(const Plan& plan, uint32_t index) {
  const fb::Constant& constant = plan.constant(index);
  return DescribeBytes(constant).append(
      constant.kind() >= fb::TypeKind::Decimal ? plan.bytes(constant) : "");
}

std::string DescribeMarshalRule(const Plan& plan, uint32_t index) {
  const fb::MarshalRule& rule = plan.marshal_rule(index);
  std::string text = DescribeBytes(rule);
  for (const uint32_t name : plan.list(rule.members())) text += plan.string(name);
  return text;
}

std::string DescribeGenerics(const Plan& plan, std::span<const fb::GenericParameter> parameters,
                             const GenericNames& names) {
  std::string text;
  for (const fb::GenericParameter& parameter : parameters) {
    text += DescribeBytes(parameter);
    for (const uint32_t ref : plan.list(parameter.constraints())) {
      text += SpellType(plan, ref, names);
    }
  }
  return text;
}

std::string DescribeMember(const Plan& plan, const fb::Type& type, uint32_t index) {
  const fb::Member& member = plan.member(index);
  const GenericNames names = DeclaredNames(plan, type, &member);
  std::string text = DescribeBytes(member) + SpellType(plan, member.type(), names) +
                     SpellSignatureKey(plan, member, names) +
                     DescribeGenerics(plan, plan.generic_parameters(member), names);
  if (member.kind() == fb::MemberKind::Constant) text += DescribeConstant(plan, member.detail());
  if (member.marshal() != 0) text += DescribeMarshalRule(plan, member.marshal() - 1);
  uint32_t position = 0;
  for (const fb::Parameter& parameter : plan.parameters(member)) {
    text += DescribeBytes(parameter).append(plan.parameter_name(index, position++));
    if (parameter.default_value() != kAbsent) {
      text += DescribeConstant(plan, parameter.default_value());
    }
    if (parameter.marshal() != 0) text += DescribeMarshalRule(plan, parameter.marshal() - 1);
  }
  return text;
}

std::string DescribeGroup(const Plan& plan, const fb::Group& group) {
  std::string text = DescribeBytes(group).append(plan.string(group.name()));
  for (const uint32_t candidate : plan.candidates(group)) text += DescribeBytes(candidate);
  return text;
}

std::string DescribeType(const Plan& plan, const fb::Type& type) {
  const GenericNames names = DeclaredNames(plan, type);
  std::string text =
      DescribeBytes(type) + DescribeBytes(plan.FindType(plan.string(type.full_name())));
  for (const uint32_t name : {type.full_name(), type.name_space(), type.name()}) {
    text += plan.string(name);
  }
  text += DescribeBytes(plan.traits(type, UINT32_MAX));
  if (Has(type, fb::TypeFlags::Forwarded)) return text;
  for (const uint32_t list : {type.lineage(), type.interfaces()}) {
    for (const uint32_t ref : plan.list(list)) text += SpellType(plan, ref, names);
  }
  text += DescribeGenerics(plan, plan.generic_parameters(type), names);
  if (type.marshal() != kAbsent) text += DescribeMarshalRule(plan, type.marshal());
  if (type.constructors() != kAbsent) text += DescribeGroup(plan, plan.group(type.constructors()));
  for (uint32_t position = 0; position < type.members().count(); ++position) {
    text += DescribeMember(plan, type, plan.member_index(type, position));
  }
  const fb::Interior* interior = plan.FindInterior(type);
  if (interior != nullptr) text += DescribeBytes(*interior);
  for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
    if (interior != nullptr) {
      plan.ForEachGroup(*interior, scope,
                        [&](const fb::Group& group) { text += DescribeGroup(plan, group); });
    }
    plan.ForEachGroup(type, scope, [&](const fb::Group& group) {
      text += DescribeGroup(plan, group);
      text += DescribeBytes(plan.FindGroup(type, scope, plan.string(group.name())) == &group);
    });
  }
  return text;
}

}  // namespace

std::string Describe(const Plan& plan) {
  std::string text = DescribeBytes(plan.format_version());
  for (const fb::Assembly& assembly : plan.assemblies()) {
    text += DescribeBytes(assembly).append(plan.string(assembly.name()));
  }
  for (uint32_t i = 0; i < plan.type_ref_count(); ++i) text += DescribeBytes(plan.type_ref(i));
  for (uint32_t i = 0; i < plan.type_count(); ++i) text += DescribeType(plan, plan.type(i));
  for (const fb::Omission& omission : plan.omissions()) {
    text.append(plan.note(omission.subject())).append(plan.note(omission.reason()));
  }
  return text;
}

std::string Describe(const Catalog& catalog, std::string_view type, std::string_view name_space) {
  std::string text = DescribeBytes(catalog.set_id());
  for (uint32_t i = 0; i < catalog.assembly_count(); ++i) {
    text += DescribeBytes(catalog.assembly(i)).append(catalog.assembly_name(i));
    text += DescribeBytes(catalog.FindAssembly(catalog.assembly_name(i)));
  }
  const auto any = [](uint32_t) { return true; };
  return text + DescribeBytes(catalog.FindAssemblyOfType(type, any)) +
         DescribeBytes(catalog.FindAssemblyOfNamespace(name_space, any));
}

}  // namespace zmeta
