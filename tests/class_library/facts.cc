#include "tests/class_library/facts.h"

#include <flatbuffers/util.h>

#include <vector>

#include "builder/tools/declaration.h"

namespace zmeta::tools {
namespace {

using fb::MemberFlags;

std::string Literal(const Plan& plan, uint32_t index) {
  const fb::Constant& constant = plan.constant(index);
  if (constant.kind() == fb::TypeKind::Single || constant.kind() == fb::TypeKind::Double) {
    return "bits " + std::to_string(BitsOf(constant));
  }
  if (constant.kind() != fb::TypeKind::String) return SpellConstant(plan, constant);
  std::vector<std::string> bytes;
  for (const char byte : plan.bytes(constant)) {
    bytes.push_back(flatbuffers::IntToStringHex(static_cast<uint8_t>(byte), 2));
  }
  return "utf8 " + Join(bytes, "-");
}

std::string Parameter(const Member& member, uint32_t position) {
  const fb::Parameter& parameter = member.parameters()[position];
  std::string text = SpellType(member, parameter.type());
  text += Has(parameter, fb::ParameterFlags::ByRef) ? "& " : " ";
  text += ParameterNameOf(member, position);
  const std::string_view modifier = ParameterModifier(member, position);
  if (modifier == "out" || modifier == "params") text.append(" ").append(modifier);
  if (parameter.default_value() != kAbsent) {
    text += " = " + Literal(member.plan(), parameter.default_value());
  }
  return text;
}

std::string Place(const FlatType& type, const Member& member) {
  const std::string declarer =
      type.Inherits(member) ? NameOf(*member.owner) : std::string(type.full_name());
  const fb::Member& record = *member.record;
  std::string text = declarer + "::" + std::string(member.name()) + " #" +
                     std::to_string(record.token()) + " " + SpellType(member, record.type());
  if (record.kind() == fb::MemberKind::Constant) {
    return text + " = " + Literal(member.plan(), record.detail());
  }
  if (record.kind() == fb::MemberKind::Field) {
    return text + (Has(record, MemberFlags::ReadOnly) ? " readonly" : "");
  }
  if (Has(record, MemberFlags::ReturnsByRef)) text += '&';
  if (record.generic_arity() > 0) text += " <" + Join(GenericNamesOf(member).of_method) + ">";
  std::vector<std::string> parameters;
  for (uint32_t position = 0; position < record.parameter_count(); ++position) {
    parameters.push_back(Parameter(member, position));
  }
  text += " (" + Join(parameters) + ")";
  if (Has(record, MemberFlags::Virtual)) text += " virtual";
  if (Has(record, MemberFlags::Abstract)) text += " abstract";
  if (Has(record, MemberFlags::Extension)) text += " extension";
  return text;
}

void AddGroup(const FlatType& type, const FlatGroup& group, std::string text,
              std::multiset<std::string>& facts) {
  text += group.name;
  if (group.kind == fb::GroupKind::Property) {
    if (group.value.reader) text += " get " + Place(type, *group.value.reader);
    if (group.value.writer) text += " set " + Place(type, *group.value.writer);
    facts.insert(text);
    return;
  }
  text += group.kind == fb::GroupKind::Field ? " field " : " method ";
  for (Member* member : group.members) facts.insert(text + Place(type, *member));
}

}  // namespace

std::multiset<std::string> Facts(const FlatType& type) {
  const fb::Type& record = type.record();
  std::multiset<std::string> facts;
  facts.insert("type " + std::string(TypeKeyword(record)) + " #" + std::to_string(record.token()));
  if (record.kind() == fb::TypeKind::Enum) {
    facts.insert(std::string("storage ") + fb::EnumNameTypeKind(record.storage()));
  }
  if (const auto base = type.Base()) facts.insert("base " + *base);
  for (const std::string& name : type.Interfaces()) facts.insert("interface " + name);
  for (Member* member : type.Constructors()) facts.insert("new " + Place(type, *member));
  for (const FlatGroup& group : type.Groups(Scope::kStatic))
    AddGroup(type, group, "static ", facts);
  for (const FlatGroup& group : type.Groups(Scope::kInstance))
    AddGroup(type, group, "instance ", facts);
  return facts;
}

}  // namespace zmeta::tools
