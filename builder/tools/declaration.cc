#include "builder/tools/declaration.h"

#include <flatbuffers/util.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

namespace zmeta::tools {
namespace {

using fb::MemberFlags;

template <typename Float>
std::string SpellFloat(Float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value).ptr};
}

std::string SpellDecimal(const Plan& plan, std::string_view bytes) {
  struct {
    uint32_t flags, high;
    uint64_t low;
  } parts{};
  if (bytes.size() != sizeof parts) plan.file().FailAsInvalid("a decimal is not 16 bytes long");
  std::memcpy(&parts, bytes.data(), sizeof parts);
  const size_t scale = parts.flags >> 16 & 0xFF;
  std::string text;
  for (auto rest = __uint128_t{parts.high} << 64 | parts.low; rest != 0 || text.size() <= scale;
       rest /= 10) {
    text.insert(text.begin(), static_cast<char>('0' + rest % 10));
  }
  if (scale > 0) text.insert(text.size() - scale, ".");
  return (parts.flags >> 31) != 0 ? "-" + text : text;
}

// `marshal` is that field of a Member or Parameter record.
std::string MarshalPrefix(const Plan& plan, uint32_t marshal) {
  return marshal == 0 ? "" : "[" + SpellMarshalRule(plan, marshal - 1) + "] ";
}

std::string DeclareParameter(const Member& member, uint32_t position) {
  const fb::Parameter& parameter = member.parameters()[position];
  std::string text = MarshalPrefix(member.plan(), parameter.marshal());
  const std::string_view modifier = ParameterModifier(member, position);
  if (!modifier.empty()) text.append(modifier).append(" ");
  text += SpellType(member, parameter.type());
  const std::string_view name = ParameterNameOf(member, position);
  if (!name.empty()) text.append(" ").append(name);
  if (parameter.default_value() != kAbsent) {
    const fb::Constant& value = member.plan().constant(parameter.default_value());
    const TypeKind kind = member.plan().type_ref(parameter.type()).kind();
    const bool takes_null = kind >= TypeKind::Nullable && kind <= TypeKind::FunctionPointer;
    text += " = ";
    text += value.kind() == TypeKind::Void && !takes_null ? "default"
                                                          : SpellConstant(member.plan(), value);
  }
  return text;
}

std::string DeclareParameters(const Member& member) {
  std::vector<std::string> parameters;
  for (uint32_t position = 0; position < member.parameters().size(); ++position) {
    parameters.push_back(DeclareParameter(member, position));
  }
  const bool is_extension = member.is(MemberFlags::Extension);
  return (is_extension ? "(this " : "(") + Join(parameters) + ")";
}

template <typename Record, typename Flag>
std::vector<std::string> NamesOfSetFlags(const Record& record, const char* (*name_of)(Flag)) {
  std::vector<std::string> names;
  for (uint32_t bit = 1; bit <= static_cast<uint32_t>(Flag::ANY); bit <<= 1) {
    if (Has(record, bit)) names.emplace_back(name_of(static_cast<Flag>(bit)));
  }
  return names;
}

}  // namespace

std::string DeclareMember(const Member& member) {
  const Plan& plan = member.plan();
  const fb::Member& record = *member.record;
  if (record.kind() == fb::MemberKind::Constructor) {
    return std::string(plan.string(member.owner->record->name())) + DeclareParameters(member);
  }
  std::string text = MarshalPrefix(plan, record.marshal());
  if (record.kind() == fb::MemberKind::Constant) {
    text += "const ";
  } else if (Has(record, MemberFlags::ReadOnly)) {
    text += "readonly ";
  } else if (Has(record, MemberFlags::ReturnsByRef)) {
    text += "ref ";
  }
  text.append(SpellType(member, record.type())).append(" ").append(member.name());
  if (record.kind() == fb::MemberKind::Constant) {
    text += " = " + SpellConstant(plan, plan.constant(record.detail()));
  } else if (record.kind() == fb::MemberKind::Method) {
    if (record.generic_arity() > 0) text += "[" + Join(GenericNamesOf(member).of_method, ",") + "]";
    text += DeclareParameters(member);
  }
  return text;
}

std::string DeclareProperty(const FlatGroup& property) {
  Member& first = *property.members.front();
  const uint32_t marshal =
      property.value.reader ? first.record->marshal() : first.parameters().front().marshal();
  return MarshalPrefix(first.plan(), marshal) +
         (first.is(MemberFlags::ReturnsByRef) ? "ref " : "") + SpellPropertyType(property) + " " +
         std::string(property.name) + " {" + (property.value.reader ? " get;" : "") +
         (property.value.writer ? " set;" : "") + " }";
}

std::string SpellPropertyType(const FlatGroup& property) {
  Member& first = *property.members.front();
  return SpellType(
      first, property.value.reader ? first.record->type() : first.parameters().front().type());
}

std::string_view ParameterModifier(const Member& member, uint32_t position) {
  const fb::Parameter& parameter = member.parameters()[position];
  if (IsOut(parameter)) return "out";
  if (Has(parameter, fb::ParameterFlags::ByRef)) return IsReturned(parameter) ? "ref" : "in";
  const bool is_last = position + 1 == member.parameters().size();
  return is_last && member.is(MemberFlags::Variadic) ? "params" : "";
}

std::string SpellConstant(const Plan& plan, const fb::Constant& constant) {
  const uint64_t bits = BitsOf(constant);
  switch (constant.kind()) {
    case TypeKind::Void:
      return "null";
    case TypeKind::Boolean:
      return bits != 0 ? "true" : "false";
    case TypeKind::UInt64:
    case TypeKind::UIntPtr:
      return std::to_string(bits);
    case TypeKind::Single:
      return SpellFloat(static_cast<float>(std::bit_cast<double>(bits)));
    case TypeKind::Double:
      return SpellFloat(std::bit_cast<double>(bits));
    case TypeKind::Decimal:
      return SpellDecimal(plan, plan.bytes(constant));
    case TypeKind::String:
      return nlohmann::json(plan.bytes(constant))
          .dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
    case TypeKind::Struct: {
      std::vector<std::string> bytes;
      for (const char byte : plan.bytes(constant)) {
        bytes.push_back(flatbuffers::IntToStringHex(static_cast<uint8_t>(byte), 2));
      }
      return "{" + Join(bytes, " ") + "}";
    }
    default:
      return std::to_string(static_cast<int64_t>(bits));
  }
}

std::string SpellMarshalRule(const Plan& plan, uint32_t index) {
  const fb::MarshalRule& rule = plan.marshal_rule(index);
  std::vector<std::string> members;
  for (const uint32_t name : plan.list(rule.members())) members.emplace_back(plan.string(name));
  return fb::EnumNameMarshalKind(rule.kind()) + (members.empty() ? "" : "(" + Join(members) + ")");
}

std::string_view TypeKeyword(const fb::Type& type) {
  switch (type.kind()) {
    case TypeKind::Enum:
      return "enum";
    case TypeKind::Interface:
      return "interface";
    case TypeKind::Delegate:
      return "delegate";
    default:
      return IsValueType(type.kind()) ? "struct" : "class";
  }
}

std::vector<std::string> FlagNames(const fb::Type& type) {
  return NamesOfSetFlags(type, fb::EnumNameTypeFlags);
}

std::vector<std::string> FlagNames(const fb::Member& member) {
  return NamesOfSetFlags(member, fb::EnumNameMemberFlags);
}

std::string Join(std::span<const std::string> items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += separator;
    text += item;
  }
  return text;
}

}  // namespace zmeta::tools
