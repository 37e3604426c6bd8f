#include "runtime/binding/members.h"

#include "runtime/error.h"

namespace zmeta {

std::vector<MemberBinding*> MethodsOf(Binder& binder, TypeBinding& type, const fb::Group& group) {
  std::vector<MemberBinding*> methods;
  if (group.kind() != fb::GroupKind::Methods || type.is_open()) return methods;
  for (const uint32_t ref : type.plan().candidates(group)) {
    methods.push_back(&binder.MemberOf(type, ref));
    // The first decides whether a call has a receiver.
    if (methods.back()->is(fb::MemberFlags::Static) != methods[0]->is(fb::MemberFlags::Static)) {
      type.plan().file().FailAsInvalid("a group mixes static and instance methods");
    }
  }
  return methods;
}

std::vector<MemberBinding*> FindMethods(Binder& binder, TypeBinding& type, Scope scope,
                                        std::string_view name) {
  const fb::Group* group = FindGroup(type, scope, name);
  if (group == nullptr) return {};
  std::vector<MemberBinding*> methods = MethodsOf(binder, type, *group);
  if (!methods.empty() && methods[0]->is(fb::MemberFlags::Static) != (scope == Scope::kStatic)) {
    type.plan().file().FailAsInvalid("a method is listed in the wrong scope");
  }
  return methods;
}

MemberBinding* FindBySignatureKey(Binder& binder, TypeBinding& type, Scope scope,
                                  std::string_view key) {
  const size_t end = key.rfind(')');
  if (end == std::string_view::npos) return nullptr;
  const std::string_view result = key.substr(end + 1);
  const auto has_key = [&](MemberBinding& method) {
    return SignatureKeyOf(method) == key.substr(0, end + 1) &&
           (result.empty() ||
            (!method.is_open() && result == "~" + NameOf(*binder.SignatureOf(method).result.type)));
  };
  const std::string_view name = key.substr(0, key.find_first_of("`("));
  MemberBinding* found = nullptr;
  const auto search = [&](const fb::Group& group) {
    if (found != nullptr) return;
    for (MemberBinding* method : MethodsOf(binder, type, group)) {
      if (found == nullptr && method->name() == name && has_key(*method)) found = method;
    }
  };
  if (const fb::Group* group = FindGroup(type, scope, name)) search(*group);
  // A key has the C# name, which an alias may have moved to any group.
  if (found == nullptr) type.plan().ForEachGroup(*type.record, scope, search);
  return found;
}

TypeBinding* FindValueType(Binder& binder, TypeBinding& type, std::string_view name) {
  const fb::Group* group = FindGroup(type, Scope::kInstance, name.substr(0, name.find('?')));
  if (group == nullptr || group->kind() == fb::GroupKind::Methods) return nullptr;
  for (const uint32_t ref : type.plan().candidates(*group)) {
    if (ref == kAbsent) continue;
    const Signature& signature = binder.SignatureOf(binder.MemberOf(type, ref));
    return signature.parameters.empty() ? signature.result.type : signature.parameters.back().type;
  }
  return nullptr;
}

std::vector<MemberBinding*> ConstructorsOf(Binder& binder, TypeBinding& type) {
  if (!NamesDefinition(type.kind) || type.record->constructors() == kAbsent ||
      Has(*type.record, fb::TypeFlags::Abstract)) {
    return {};
  }
  return MethodsOf(binder, type, type.plan().group(type.record->constructors()));
}

MemberBinding* FindDefaultConstructor(Binder& binder, TypeBinding& type) {
  for (MemberBinding* constructor : ConstructorsOf(binder, type)) {
    if (constructor->is_constructor() && constructor->record->parameter_count() == 0) {
      return constructor;
    }
  }
  return nullptr;
}

MemberBinding& InvokeMethodOf(Binder& binder, TypeBinding& type) {
  for (MemberBinding* method : FindMethods(binder, type, Scope::kInstance, "Invoke")) {
    if (method->owner == &type && method->name() == "Invoke") return *method;
  }
  Fail(NameOf(type),
       ".Invoke is not in the plan. `zmeta inspect` lists what was left out, and why");
}

}  // namespace zmeta
