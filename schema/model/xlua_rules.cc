#include "schema/model/xlua_rules.h"

#include <algorithm>
#include <string>

#include "schema/model/members.h"
#include "schema/model/ranking.h"
#include "schema/model/relations.h"

namespace zmeta::xlua_rules {
namespace {

// The result is good until the next call. The buffer is reused so that a miss allocates nothing.
std::string_view JoinName(std::string_view first, std::string_view second,
                          std::string_view third = {}) {
  thread_local std::string buffer;
  return buffer.assign(first).append(second).append(third);
}

}  // namespace

std::vector<Type*> MemberSourcesOf(TypeSystem& types, Type& type) {
  std::vector<Type*> sources{&type};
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
  if (Type* nested = types.FindType(*type.assembly, JoinName(type.definition_name(), "+", name))) {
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
    const std::vector<Member*> methods = FindMethods(types, type, scope, JoinName(prefix, name));
    return !methods.empty() && methods[0]->is(fb::MemberFlags::EventAccessor) ? methods[0]
                                                                              : nullptr;
  };
  Member* add = find("add_");
  Member* remove = add ? find("remove_") : nullptr;
  if (remove == nullptr) return std::nullopt;
  return Event{*add, *remove};
}

std::vector<Member*> FindIndexers(TypeSystem& types, Type& type, bool is_write) {
  std::vector<Member*> methods =
      FindMethods(types, type, Scope::kInstance, is_write ? "set_Item" : "get_Item");
  std::erase_if(methods, [&](Member* method) {
    if (method->is_open() || method->record->parameter_count() != (is_write ? 2 : 1)) return true;
    const TypeKind key = types.SignatureOf(*method).parameters.front().type->kind;
    return key == TypeKind::String || key == TypeKind::Object;
  });
  return methods;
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
