#include "schema/model/members.h"

#include <span>

#include "platform/error.h"
#include "schema/model/relations.h"
#include "schema/traits.h"

namespace zmeta {

void ListMemberNames(const Type& type, Scope scope, bool methods_only,
                     std::vector<std::string_view>& names) {
  type.plan().ForEachGroup(*type.record, scope, [&](const fb::Group& group) {
    if (!methods_only || group.kind() == fb::GroupKind::Methods) {
      names.push_back(type.plan().string(group.name()));
    }
  });
  if (scope == Scope::kInstance && IsArray(type.kind)) names.insert(names.end(), {"get", "set"});
}

ValueMember ValueOf(TypeSystem& types, Type& type, const fb::Group& group) {
  const SealedFile& file = type.plan().file();
  const std::span<const uint32_t> refs = type.plan().candidates(group);
  if (group.kind() == fb::GroupKind::Field) {
    Member& field = types.MemberOf(type, refs.front());
    const bool is_read_only = field.is_constant() || field.is(fb::MemberFlags::ReadOnly);
    return {&field, is_read_only ? nullptr : &field};
  }
  const auto accessor = [&](uint32_t ref) {
    return ref == kAbsent ? nullptr : &types.MemberOf(type, ref);
  };
  const ValueMember property{accessor(refs.front()), accessor(refs.back())};
  if (!property.reader && !property.writer) file.FailAsInvalid("a property has no accessor");
  if (property.writer != nullptr && property.writer->record->parameter_count() != 1) {
    file.FailAsInvalid("a setter does not take one value");
  }
  return property;
}

std::optional<ValueMember> FindValue(TypeSystem& types, Type& type, std::string_view name) {
  const fb::Group* group = FindGroup(type, Scope::kInstance, name);
  if (group == nullptr || group->kind() == fb::GroupKind::Methods) return std::nullopt;
  return ValueOf(types, type, *group);
}

const MarshalledType& ValueTypeOf(TypeSystem& types, Member& accessor) {
  const Signature& signature = types.SignatureOf(accessor);
  if (signature.parameters.empty()) return signature.result;
  return signature.parameters.back();
}

Member* FindEnumConstant(TypeSystem& types, Type& type, std::string_view name) {
  const fb::Group* group = FindGroup(type, Scope::kStatic, name);
  if (group == nullptr || group->kind() != fb::GroupKind::Field || type.is_open()) return nullptr;
  Member& field = ValueOf(types, type, *group).any();
  const bool is_one = field.is_constant() && ValueTypeOf(types, field).type->kind == TypeKind::Enum;
  return is_one ? &field : nullptr;
}

Candidates MethodsOf(TypeSystem& types, Type& type, const fb::Group& group) {
  if (group.kind() != fb::GroupKind::Methods || type.is_open()) return {};
  return types.CandidatesOf(type, group);
}

Candidates FindMethods(TypeSystem& types, Type& type, Scope scope, std::string_view name) {
  const fb::Group* group = FindGroup(type, scope, name);
  if (group == nullptr) return {};
  const Candidates methods = MethodsOf(types, type, *group);
  if (!methods.empty() && methods[0]->is(fb::MemberFlags::Static) != (scope == Scope::kStatic)) {
    type.plan().file().FailAsInvalid("a method is listed in the wrong scope");
  }
  return methods;
}

Member* FindBySignatureKey(TypeSystem& types, Type& type, Scope scope, std::string_view key) {
  const size_t end = key.rfind(')');
  if (end == std::string_view::npos) return nullptr;
  const std::string_view result = key.substr(end + 1);
  const auto has_key = [&](Member& method) {
    return HasSignatureKey(method.plan(), *method.record, GenericNamesOf(method),
                           key.substr(0, end + 1)) &&
           (result.empty() ||
            (!method.is_open() && result == "~" + NameOf(*types.SignatureOf(method).result.type)));
  };
  const std::string_view name = key.substr(0, key.find_first_of("`("));
  Member* found = nullptr;
  const auto search = [&](const fb::Group& group) {
    if (found != nullptr) return;
    for (Member* method : MethodsOf(types, type, group)) {
      if (found == nullptr && method->name() == name && has_key(*method)) found = method;
    }
  };
  if (const fb::Group* group = FindGroup(type, scope, name)) search(*group);
  // A key has the method's C# name, but an alias may have moved the method to any other group.
  if (found == nullptr && type.traits(traits::kAliases) != 0) {
    type.plan().ForEachGroup(*type.record, scope, search);
  }
  return found;
}

Candidates FindMethodsOrKey(TypeSystem& types, Type& type, Scope scope, std::string_view name) {
  if (Member* keyed = FindBySignatureKey(types, type, scope, name)) return keyed->alone();
  return FindMethods(types, type, scope, name);
}

Candidates FindGenericInstanceMethods(TypeSystem& types, Type& type, std::string_view name) {
  return KeepOnly(types, FindMethodsOrKey(types, type, Scope::kInstance, name),
                  [](const Member& method) { return method.is_open(); });
}

std::string ExplainBrackets(TypeSystem& types, Type& type, DialectName dialect) {
  if (dialect == DialectName::kXLua) return "";
  std::string_view getter = IsArray(type.kind) ? "get" : "";
  // The getter of a property is a method to scripts only if it is that of an indexer.
  type.plan().ForEachGroup(*type.record, Scope::kInstance, [&](const fb::Group& group) {
    const std::string_view name = type.plan().string(group.name());
    if (getter.empty() && group.kind() == fb::GroupKind::Methods && name.starts_with("get_")) {
      getter = name;
    }
  });
  const bool has_loop = !FindAncestors(types, type, "System.Collections.IEnumerable").empty();
  if (getter.empty() && !has_loop) return "";
  return Concat(NameOf(type), " takes no number in brackets, and so no ipairs.",
                getter.empty() ? "" : Concat(" Use :", getter, "(index)."),
                has_loop ? " To walk it, use pairs" : "");
}

Construction ConstructionOf(Type& called, DialectName dialect) {
  const bool is_xlua = dialect == DialectName::kXLua;
  if (called.is_open()) return is_xlua ? Construction::kClosing : Construction::kConstructor;
  if (is_xlua && (called.kind == TypeKind::Struct || called.kind == TypeKind::Decimal))
    return Construction::kConstructorOrDefault;
  const bool converts = called.kind == TypeKind::Nullable ? IsPrimitive(called.element().kind)
                                                          : called.kind == TypeKind::Delegate;
  return converts ? Construction::kConversion : Construction::kConstructor;
}

Candidates ConstructorsOf(TypeSystem& types, Type& type) {
  if (!NamesDefinition(type.kind) || type.record->constructors() == kAbsent ||
      type.is(fb::TypeFlags::Abstract)) {
    return {};
  }
  return MethodsOf(types, type, type.plan().group(type.record->constructors()));
}

Member* FindDefaultConstructor(TypeSystem& types, Type& type) {
  for (Member* method : ConstructorsOf(types, type)) {
    if (method->is_constructor() && method->record->parameter_count() == 0) return method;
  }
  return nullptr;
}

Member* FindInvoke(TypeSystem& types, Type& type) {
  if (type.kind != TypeKind::Delegate) return nullptr;
  for (Member* method : FindMethods(types, type, Scope::kInstance, "Invoke")) {
    if (method->owner == &type && method->name() == "Invoke") return method;
  }
  return nullptr;
}

Member& InvokeOf(TypeSystem& types, Type& type) {
  if (Member* invoke = FindInvoke(types, type)) return *invoke;
  Fail(NameOf(type),
       ".Invoke is not in the plan. `zmeta inspect` lists what was left out, and why");
}

}  // namespace zmeta
