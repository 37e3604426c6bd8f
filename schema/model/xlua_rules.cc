#include "schema/model/xlua_rules.h"

#include <algorithm>

#include "schema/model/members.h"
#include "schema/model/ranking.h"
#include "schema/model/relations.h"
#include "schema/traits.h"

namespace zmeta::xlua_rules {

Ancestors MemberSourcesOf(TypeSystem& types, Type& type) {
  Ancestors sources;
  sources.push_back(&type);
  if (type.is_open()) return sources;
  const auto add = [&](Type& source) {
    if (std::count(sources.begin(), sources.end(), &source) == 0) sources.push_back(&source);
  };
  if (type.kind == TypeKind::Interface) add(types.CoreType(TypeKind::Object));
  if (Type* base = IsValueType(type.kind) ? BaseOf(types, type) : nullptr) add(*base);
  for (Type* interface : InterfacesOf(types, type)) add(*interface);
  return sources;
}

Type* FindNestedType(TypeSystem& types, Type& type, std::string_view name) {
  const JoinedName full_name{type.definition_name(), "+", name};
  if (Type* nested = types.FindType(*type.assembly, full_name.view())) {
    // A type that is nested in a generic one has the outer type's parameters too.
    const bool closes = type.definition != nullptr &&
                        nested->record->generic_parameters().count() == type.arguments.size();
    return closes ? &types.Close(*nested, type.arguments) : nested;
  }
  Type* base = type.kind == TypeKind::Class ? BaseOf(types, type) : nullptr;
  return base ? FindNestedType(types, *base, name) : nullptr;
}

std::optional<Event> FindEvent(TypeSystem& types, Type& type, Scope scope, std::string_view name) {
  const auto find = [&](std::string_view prefix) -> Member* {
    const Candidates methods = FindMethods(types, type, scope, JoinedName{prefix, name}.view());
    return !methods.empty() && methods[0]->is(fb::MemberFlags::EventAccessor) ? methods[0]
                                                                              : nullptr;
  };
  Member* add = find("add_");
  Member* remove = add ? find("remove_") : nullptr;
  if (remove == nullptr) return std::nullopt;
  return Event{*add, *remove};
}

Candidates FindIndexers(TypeSystem& types, Type& type, bool is_write) {
  if (type.traits(is_write ? traits::kIndexSetter : traits::kIndexGetter) == 0) return {};
  const Candidates methods =
      FindMethods(types, type, Scope::kInstance, is_write ? "set_Item" : "get_Item");
  return KeepOnly(types, methods, [&](Member& method) {
    if (method.is_open() || method.record->parameter_count() != (is_write ? 2 : 1)) return false;
    const TypeKind key = types.SignatureOf(method).parameters.front().type->kind;
    return key != TypeKind::String && key != TypeKind::Object;
  });
}

bool IsLenient(const Member& method) {
  const Signature& signature = *method.signature;
  return !method.is_constructor() && !signature.is_variadic &&
         std::none_of(signature.parameters.begin(), signature.parameters.end(),
                      [](const Parameter& p) { return p.has_default() || p.width() > 1; });
}

bool IsUnboxed(const Type& type) {
  return IsPrimitive(type.kind) || type.kind == TypeKind::Enum || type.kind == TypeKind::String ||
         KindHeldBy(type) != LuaKind::kOther || type.is_bytes();
}

Type* FindHolder(TypeSystem& types, LuaKind kind) {
  Assembly* zlua = types.FindAssembly("ZLua");
  if (zlua == nullptr) return nullptr;
  return types.FindType(*zlua, kind == LuaKind::kTable ? "XLua.LuaTable" : "XLua.LuaFunction");
}

bool CanBeFilled(TypeSystem& types, Type& type) {
  return type.kind == TypeKind::Struct ||
         (type.kind == TypeKind::Class && FindDefaultConstructor(types, type) != nullptr);
}

Type* AsList(TypeSystem& types, Type& type) {
  return FindOnlyAncestor(types, type, "System.Collections.Generic.IList`1");
}

Type* AsDictionary(TypeSystem& types, Type& type) {
  return FindOnlyAncestor(types, type, "System.Collections.Generic.IDictionary`2");
}

}  // namespace zmeta::xlua_rules
