#include "schema/spelling.h"

#include <utility>

namespace zmeta {
namespace {

using fb::TypeKind;

// Shared arguments let a few references stand for a name of any length.
constexpr size_t kMaxSpelling = size_t{1} << 16;

std::vector<std::string> NamesOf(const Plan& plan,
                                 std::span<const fb::GenericParameter> parameters) {
  std::vector<std::string> names;
  for (const auto& parameter : parameters) names.emplace_back(plan.string(parameter.name()));
  return names;
}

void AppendType(const Plan& plan, uint32_t index, const GenericNames& names, int depth,
                std::string& text) {
  if (depth > kMaxTypeNesting || text.size() > kMaxSpelling) {
    plan.file().FailAsInvalid("a type nests too deeply");
  }
  const fb::TypeRef& ref = plan.type_ref(index);
  switch (ref.kind()) {
    case TypeKind::Vector:
    case TypeKind::Array:
    case TypeKind::Pointer:
      AppendType(plan, ref.index(), names, depth + 1, text);
      text += ref.kind() == TypeKind::Pointer ? "*" : SpellRank(ref.kind(), ref.rank());
      return;
    case TypeKind::FunctionPointer:
      text += "System.IntPtr";
      return;
    case TypeKind::TypeParameter:
    case TypeKind::MethodParameter: {
      const auto& known = ref.kind() == TypeKind::TypeParameter ? names.of_type : names.of_method;
      if (ref.index() >= known.size()) plan.file().FailAsInvalid("a generic parameter is unknown");
      text += known[ref.index()];
      return;
    }
    default:
      text += plan.string(ref.name());
      char separator = '[';
      for (const uint32_t argument : plan.list(ref.arguments())) {
        text += std::exchange(separator, ',');
        AppendType(plan, argument, names, depth + 1, text);
      }
      if (separator == ',') text += ']';
  }
}

}  // namespace

GenericNames DeclaredNames(const Plan& plan, const fb::Type& type, const fb::Member* member) {
  GenericNames names{NamesOf(plan, plan.generic_parameters(type)), {}};
  if (member != nullptr) names.of_method = NamesOf(plan, plan.generic_parameters(*member));
  return names;
}

std::string SpellType(const Plan& plan, uint32_t type_ref, const GenericNames& names) {
  std::string text;
  AppendType(plan, type_ref, names, 0, text);
  return text;
}

std::string SpellRank(TypeKind kind, uint32_t rank) {
  if (kind == TypeKind::Vector) return "[]";
  return rank == 1 ? "[*]" : "[" + std::string(rank - 1, ',') + "]";
}

std::string SpellSignatureKey(const Plan& plan, const fb::Member& member,
                              const GenericNames& names) {
  std::string key(plan.string(member.name()));
  if (member.generic_arity() > 0) key += '`' + std::to_string(member.generic_arity());
  key += '(';
  for (const fb::Parameter& parameter : plan.parameters(member)) {
    if (key.back() != '(') key += ',';
    key += SpellType(plan, parameter.type(), names);
    if (Has(parameter, fb::ParameterFlags::ByRef)) key += '&';
  }
  return key + ')';
}

}  // namespace zmeta
