#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "builder/tools/declaration.h"
#include "builder/tools/inspect/inspect.h"
#include "platform/error.h"

namespace zmeta::tools {
namespace {

using Json = nlohmann::ordered_json;

// An assembly's names need not be valid UTF-8.
std::string Print(const Json& json) {
  return json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

Json Identity(const Plan& plan, const fb::Assembly& assembly) {
  return {{"assembly", plan.string(assembly.name())},
          {"mvid", ToString(assembly.mvid())},
          {"plan_id", ToString(assembly.plan_id())}};
}

Json Heading(const Plan& plan, const fb::Type& type) {
  return {{"name", plan.string(type.full_name())},
          {"kind", TypeKeyword(type)},
          {"assembly", plan.assembly_name(plan.type_ref(type.self()).assembly())},
          {"flags", FlagNames(type)}};
}

Json ParameterJson(const Member& member, uint32_t position) {
  const Plan& plan = member.plan();
  const fb::Parameter& parameter = member.parameters()[position];
  Json json = {{"name", ParameterNameOf(member, position)},
               {"type", SpellType(member, parameter.type())}};
  const std::string_view modifier = ParameterModifier(member, position);
  if (!modifier.empty()) json["modifier"] = modifier;
  if (parameter.default_value() != kAbsent) {
    json["default"] = SpellConstant(plan, plan.constant(parameter.default_value()));
  }
  if (parameter.marshal() != 0) json["marshal"] = SpellMarshalRule(plan, parameter.marshal() - 1);
  return json;
}

Json MemberJson(const FlatType& type, const Member& member) {
  const Plan& plan = member.plan();
  const fb::Member& record = *member.record;
  Json json = {
      {"name", member.name()},
      {"declaration", DeclareMember(member)},
      {"declaring_type", type.Inherits(member) ? NameOf(*member.owner) : Concat(type.full_name())},
      {"type", SpellType(member, record.type())},
      {"flags", FlagNames(record)}};
  if (record.marshal() != 0) json["marshal"] = SpellMarshalRule(plan, record.marshal() - 1);
  if (record.kind() == fb::MemberKind::Constant) {
    json["value"] = SpellConstant(plan, plan.constant(record.detail()));
  } else if (record.kind() != fb::MemberKind::Field) {
    json["key"] = SpellSignatureKey(plan, record, GenericNamesOf(member));
    json["generic_parameters"] = GenericNamesOf(member).of_method;
    json["parameters"] = Json::array();
    for (uint32_t position = 0; position < record.parameter_count(); ++position) {
      json["parameters"].push_back(ParameterJson(member, position));
    }
  }
  return json;
}

Json Members(const FlatType& type, const std::vector<Member*>& members) {
  Json json = Json::array();
  for (Member* member : members) json.push_back(MemberJson(type, *member));
  return json;
}

Json Groups(const FlatType& type, Scope scope) {
  Json groups = Json::array();
  for (const FlatGroup& group : type.Groups(scope)) {
    Json& json = groups.emplace_back();
    json["name"] = group.name;
    switch (group.kind) {
      case fb::GroupKind::Field: {
        Member& field = *group.members.front();
        json["kind"] = field.record->kind() == fb::MemberKind::Constant ? "constant" : "field";
        json["field"] = MemberJson(type, field);
        break;
      }
      case fb::GroupKind::Property:
        json["kind"] = "property";
        json["type"] = SpellPropertyType(group);
        if (group.value.reader) json["getter"] = MemberJson(type, *group.value.reader);
        if (group.value.writer) json["setter"] = MemberJson(type, *group.value.writer);
        break;
      case fb::GroupKind::Methods:
        json["kind"] = "method";
        json["overloads"] = Members(type, group.members);
        break;
    }
  }
  return groups;
}

}  // namespace

std::string PlanAsJson(const Plan& plan) {
  Json json = Identity(plan, plan.assembly());
  json["format_version"] = plan.format_version();
  json["size"] = plan.file().size();
  for (const char* key : {"dependencies", "types", "omissions"}) json[key] = Json::array();
  for (const fb::Assembly& assembly : plan.assemblies().subspan(1)) {
    json["dependencies"].push_back(Identity(plan, assembly));
  }
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    json["types"].push_back(Heading(plan, plan.type(i)));
  }
  for (const fb::Omission& omission : plan.omissions()) {
    json["omissions"].push_back(
        {{"subject", plan.note(omission.subject())}, {"reason", plan.note(omission.reason())}});
  }
  return Print(json);
}

std::string TypeAsJson(const FlatType& type) {
  const fb::Type& record = type.record();
  Json json = Heading(type.plan(), record);
  json["generic_parameters"] = type.GenericParameters();
  if (const auto base = type.Base()) json["base"] = *base;
  if (record.kind() == fb::TypeKind::Enum) json["storage"] = fb::EnumNameTypeKind(record.storage());
  if (record.marshal() != kAbsent)
    json["marshal"] = SpellMarshalRule(type.plan(), record.marshal());
  json["interfaces"] = type.Interfaces();
  if (const auto names = type.ExtensionClasses(); !names.empty()) json["extension_classes"] = names;
  json["constructors"] = Members(type, type.Constructors());
  json["static_members"] = Groups(type, Scope::kStatic);
  json["instance_members"] = Groups(type, Scope::kInstance);
  return Print(json);
}

}  // namespace zmeta::tools
