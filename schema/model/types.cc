#include "schema/model/types.h"

#include <algorithm>

#include "platform/error.h"

namespace zmeta {
namespace {

std::string SpellArguments(TypeList arguments) {
  std::string text;
  for (const Type* argument : arguments)
    text += Concat(text.empty() ? "[" : ",", NameOf(*argument));
  return text.empty() ? text : text + "]";
}

}  // namespace

Assembly::Assembly(const Plan& plan)
    : plan_(plan),
      memory_(plan.type_count() * (sizeof(void*) + sizeof(Type))),
      types_(reinterpret_cast<Type**>(memory_.data())),
      unused_(reinterpret_cast<Type*>(types_ + plan.type_count())),
      dependencies_(plan.assemblies().size()) {}

bool MentionsParameter(const Type& type) {
  return IsGenericParameter(type.kind) ||
         std::any_of(type.arguments.begin(), type.arguments.end(),
                     [](const Type* argument) { return MentionsParameter(*argument); });
}

bool IsPlainAccessor(const Member& member) {
  if (!member.is(fb::MemberFlags::PropertyAccessor)) return false;
  const int count = member.record->parameter_count();
  return (count == 0 && member.name().starts_with("get_")) ||
         (count == 1 && member.name().starts_with("set_"));
}

std::string NameOf(const Type& type) {
  if (IsArray(type.kind)) return NameOf(type.element()) + SpellRank(type.kind, type.rank);
  if (type.kind == TypeKind::Pointer) return NameOf(type.element()) + "*";
  if (type.kind == TypeKind::FunctionPointer) return "System.IntPtr";
  if (type.parameter_name != nullptr) return type.parameter_name;
  return Concat(type.definition_name(), SpellArguments(type.arguments));
}

std::string ShortNameOf(const Type& type) {
  if (IsArray(type.kind)) return ShortNameOf(type.element()) + SpellRank(type.kind, type.rank);
  return std::string(type.plan().string(type.record->name()));
}

std::string NameOf(const Member& member) {
  constexpr size_t kPrefixSize = std::string_view("get_").size();
  if (member.is_constructor()) return NameOf(*member.owner);
  return Concat(NameOf(*member.owner), ".",
                member.name().substr(IsPlainAccessor(member) ? kPrefixSize : 0),
                SpellArguments(member.arguments));
}

GenericNames GenericNamesOf(const Member& member) {
  GenericNames names = DeclaredNames(member.plan(), *member.owner->record, member.record);
  for (size_t i = 0; i < member.owner->arguments.size(); ++i) {
    names.of_type.at(i) = NameOf(*member.owner->arguments[i]);
  }
  return names;
}

std::string_view ParameterNameOf(const Member& method, size_t position) {
  const auto index = static_cast<uint32_t>(method.record - &method.plan().member(0));
  return method.plan().parameter_name(index, static_cast<uint32_t>(position));
}

std::string SignatureKeyOf(const Member& member) {
  return SpellSignatureKey(member.plan(), *member.record, GenericNamesOf(member));
}

std::string DeclaredKeyOf(const Member& member) {
  if (!member.is_method()) return std::string(member.name());
  return SpellSignatureKey(member.plan(), *member.record,
                           DeclaredNames(member.plan(), *member.owner->record, member.record));
}

}  // namespace zmeta
