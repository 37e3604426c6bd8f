#include "runtime/binding/bindings.h"

#include "runtime/error.h"
#include "schema/spelling.h"

namespace zmeta {
namespace {

constexpr size_t kAccessorPrefixSize = std::string_view("get_").size();

std::string SpellArguments(TypeList arguments) {
  std::string text;
  for (const TypeBinding* argument : arguments) {
    text += Concat(text.empty() ? "[" : ",", NameOf(*argument));
  }
  return text.empty() ? text : text + "]";
}

}  // namespace

AssemblyBinding::AssemblyBinding(const Plan& plan, host::Assembly* loaded)
    : plan_(plan),
      loaded_(loaded),
      slots_(plan.type_count() * (sizeof(void*) + sizeof(TypeBinding))),
      types_(reinterpret_cast<TypeBinding**>(slots_.data())),
      unused_(reinterpret_cast<TypeBinding*>(types_ + plan.type_count())),
      dependencies_(plan.assemblies().size()) {}

std::string NameOf(const TypeBinding& type) {
  if (IsArray(type.kind)) return NameOf(type.element()) + SpellRank(type.kind, type.rank);
  if (type.kind == TypeKind::Pointer) return NameOf(type.element()) + "*";
  if (type.kind == TypeKind::FunctionPointer) return "System.IntPtr";
  return Concat(type.definition_name(), SpellArguments(type.arguments));
}

std::string ShortNameOf(const TypeBinding& type) {
  if (IsArray(type.kind)) return ShortNameOf(type.element()) + SpellRank(type.kind, type.rank);
  return std::string(type.plan().string(type.record->name()));
}

std::string NameOf(const MemberBinding& member) {
  if (member.is_constructor()) return NameOf(*member.owner);
  const std::string_view name = member.name();
  return Concat(NameOf(*member.owner), ".",
                IsPlainAccessor(member) ? name.substr(kAccessorPrefixSize) : name,
                SpellArguments(member.arguments));
}

std::string SignatureKeyOf(const MemberBinding& member) {
  GenericNames names = DeclaredNames(member.plan(), *member.owner->record, member.record);
  for (size_t i = 0; i < member.owner->arguments.size(); ++i) {
    names.of_type.at(i) = NameOf(*member.owner->arguments[i]);
  }
  return SpellSignatureKey(member.plan(), *member.record, names);
}

bool IsPlainAccessor(const MemberBinding& member) {
  if (!member.is(fb::MemberFlags::PropertyAccessor)) return false;
  const int count = member.record->parameter_count();
  return (count == 0 && member.name().starts_with("get_")) ||
         (count == 1 && member.name().starts_with("set_"));
}

}  // namespace zmeta
