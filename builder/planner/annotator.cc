#include "builder/planner/annotator.h"

#include <algorithm>
#include <set>
#include <utility>

#include "builder/planner/assemblies/row_spelling.h"
#include "platform/text.h"

namespace zmeta::planner {
namespace {

using fb::MarshalKind;
using fb::TypeKind;
using metadata::Table;

[[noreturn]] void FailRule(std::string_view file, const Definition& type, Site site,
                           std::string_view fault) {
  std::string place = DescribeMember(type, site.token);
  if (site.token.table == Table::kMethodDef) {
    place = site.sequence == 0 ? "the result of " + place
                               : "parameter " + std::to_string(site.sequence - 1) + " of " + place;
  }
  throw BuildError(file, ": illegal marshal rule on ", place, ": ", fault);
}

MarshalRule DecodeRule(const metadata::CustomAttribute& attribute) {
  const metadata::AttributeArguments arguments = attribute.DecodeArguments();
  MarshalRule rule;
  if (!arguments.fixed.empty()) {
    const uint64_t kind = static_cast<uint64_t>(arguments.fixed[0].integer);
    rule.kind = static_cast<MarshalKind>(std::min<uint64_t>(kind, UINT8_MAX));
  }
  for (const char* name : {"Members", "FieldOrPropertyNames"}) {
    if (const metadata::AttributeValue* list = arguments.Find(name)) {
      for (const auto& element : list->elements) rule.members.emplace_back(element.text);
    }
  }
  return rule;
}

bool DeclaresInstanceData(const Definition& type, std::string_view name) {
  return type.assembly->Reading([&] {
    for (const metadata::Field field : type.row.fields()) {
      if (field.name() == name && field.is_public() && !field.is_static()) return true;
    }
    for (const metadata::Property property : type.row.properties()) {
      if (property.name() != name || property.signature().parameter_count() > 0) continue;
      for (const metadata::MethodSemantics accessor : property.accessors()) {
        if (accessor.method().is_public() && !accessor.method().is_static()) return true;
      }
    }
    return false;
  });
}

bool HasUserDataForm(TypeKind kind) {
  return kind >= TypeKind::Decimal && kind <= TypeKind::Array && kind != TypeKind::Enum;
}

}  // namespace

std::string_view Annotator::AliasOf(const Definition& type, metadata::MethodDef method,
                                    const Attributes& attributes, Role role) const {
  const FileRule* rule = rule_book_.FindAlias(*type.assembly, method.token());
  if (!attributes.alias && rule == nullptr) return {};

  std::string_view alias;
  if (attributes.alias) {
    const auto arguments = attributes.alias->DecodeArguments().fixed;
    if (!arguments.empty()) alias = arguments[0].text;
  } else {
    alias = rule->alias;
  }
  const auto fail = [&](std::string_view fault) {
    throw BuildError(attributes.alias ? type.assembly->path().string() : rule->file,
                     ": illegal alias on ", DescribeMember(type, method.token()), ": ", fault);
  };
  if (role != Role::kMethod) fail("constructors and property accessors have no name to change");
  if (alias.empty() || alias.find('\0') != std::string_view::npos || !IsUtf8(alias)) {
    fail("it must be UTF-8, not empty and free of NUL");
  }
  return alias;
}

OptionalRule Annotator::RuleOf(const Definition& type, Site site, const Attributes& attributes,
                               const Type& value) {
  if (!attributes.marshal_as) return FileRuleAt(type, site, value);
  MarshalRule rule = DecodeRule(*attributes.marshal_as);
  const std::string fault = FaultOf(rule, type, site, value);
  if (!fault.empty()) FailRule(type.assembly->path().string(), type, site, fault);
  return std::make_shared<MarshalRule>(std::move(rule));
}

OptionalRule Annotator::FileRuleAt(const Definition& type, Site site, const Type& value) {
  const FileRule* rule = rule_book_.FindMarshalRule(*type.assembly, site);
  if (rule == nullptr) return nullptr;
  const std::string fault = FaultOf(*rule->marshal, type, site, value);
  if (!fault.empty()) FailRule(rule->file, type, site, fault);
  return rule->marshal;
}

void Annotator::ApplyFileRules(const Definition& type, metadata::MethodDef method, Member& member) {
  Site site{method.token()};
  if (!member.marshal) member.marshal = FileRuleAt(type, site, *member.type);
  for (Parameter& parameter : member.parameters) {
    ++site.sequence;
    if (!parameter.marshal) parameter.marshal = FileRuleAt(type, site, *parameter.type);
  }
}

void Annotator::ApplyPropertyRule(const Definition& type, metadata::Property property,
                                  Member& accessor) {
  const bool is_setter = accessor.type->kind == TypeKind::Void && !accessor.parameters.empty();
  OptionalRule& rule = is_setter ? accessor.parameters.back().marshal : accessor.marshal;
  if (rule) return;
  rule = RuleOf(type, {property.token()}, Attributes(property.custom_attributes()),
                is_setter ? *accessor.parameters.back().type : *accessor.type);
}

std::string Annotator::FaultOf(const MarshalRule& rule, const Definition& type, Site site,
                               const Type& value) {
  if (rule.kind > MarshalKind::MAX) return "its LuaMarshalType is unknown";
  if (site.token.table == Table::kTypeDef && type.arity > 0) return "the type is generic";
  if (value.kind == TypeKind::Void) return "there is no value";

  const std::string_view name = fb::EnumNameMarshalKind(rule.kind);
  const bool takes_list =
      rule.kind == MarshalKind::Table || rule.kind == MarshalKind::UnpackedValues;
  if (!takes_list && !rule.members.empty()) return Concat(name, " takes no list of members");

  switch (rule.kind) {
    case MarshalKind::Default:
      return {};
    case MarshalKind::UserData:
      return HasUserDataForm(value.kind) ? "" : "UserData needs a string, an object or a struct";
    case MarshalKind::Bytes:
      if (value.kind == TypeKind::Vector && value.parts[0]->kind == TypeKind::Byte) return {};
      return "Bytes needs a byte[]";
    case MarshalKind::ActualTypeUserData:
      if (!CanShowActualType(value.kind) && value.kind < TypeKind::TypeParameter) {
        return "ActualTypeUserData needs a class, an interface, an array or a type parameter";
      }
      [[fallthrough]];
    case MarshalKind::OpaqueValue:
      // Only a delegate's parameters travel from C# to Lua.
      if (site.sequence == 0 || type.kind == TypeKind::Delegate) return {};
      return Concat(name, " passes from C# to Lua only");
    case MarshalKind::UnpackedValues:
      if (site.token.table == Table::kField || site.token.table == Table::kProperty) {
        return "UnpackedValues makes several values, and a field or property holds one";
      }
      break;
    case MarshalKind::Table:
      break;
  }
  const bool is_nullable_table =
      rule.kind == MarshalKind::Table && value.kind == TypeKind::Nullable && !value.parts.empty();
  const Type& listed = is_nullable_table ? *value.parts[0] : value;
  if (listed.kind != TypeKind::Struct && listed.kind != TypeKind::Class &&
      listed.kind != TypeKind::Interface) {
    return Concat(name, " needs a struct, a class or an interface");
  }
  if (rule.members.empty()) return Concat(name, " needs a list of members");
  return FaultInMemberList(rule, *listed.definition);
}

std::string Annotator::FaultInMemberList(const MarshalRule& rule, const Definition& listed_type) {
  const std::vector<const Definition*> sources = hierarchy_.SourcesOf(listed_type);
  std::set<std::string_view> seen;
  for (std::string_view name : rule.members) {
    if (name.ends_with('?')) {
      if (rule.kind != MarshalKind::Table) return "only a Table can have optional members";
      name.remove_suffix(1);
    }
    if (!seen.insert(name).second) return Concat("it lists ", name, " twice");
    const auto declares = [&](const Definition* type) { return DeclaresInstanceData(*type, name); };
    if (!IsUtf8(name) || std::ranges::none_of(sources, declares)) {
      return Concat(listed_type.full_name, " has no public instance field or property \"", name,
                    "\"");
    }
  }
  return {};
}

}  // namespace zmeta::planner
