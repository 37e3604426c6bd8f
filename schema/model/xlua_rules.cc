#include "schema/model/xlua_rules.h"

#include <algorithm>

#include "platform/error.h"
#include "schema/model/interiors.h"
#include "schema/model/members.h"
#include "schema/model/ranking.h"
#include "schema/model/relations.h"
#include "schema/traits.h"

namespace zmeta::xlua_rules {
namespace {

constexpr std::string_view kBridgeSuffix = "$Lua";

// For two members of one class, its own or inherited.
bool IsDeclaredEarlier(TypeSystem& types, const Member& a, const Member& b, bool bases_first) {
  if (a.owner == b.owner) return a.record < b.record;
  return IsSubtype(types, *a.owner, *b.owner) != bases_first;
}

}  // namespace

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

bool IsBlacklisted(const Type& type, std::string_view name) {
  const Plan& plan = type.plan();
  const std::span<const uint32_t> names = plan.blacklisted_names(*type.record);
  return std::any_of(names.begin(), names.end(), [&](uint32_t each) {
    return plan.string(each) == name.substr(0, name.find_first_of("`("));
  });
}

Type* FindNestedType(TypeSystem& types, Type& type, std::string_view name) {
  bool is_inside = false;
  for (Type* outer = &type; outer != nullptr;
       outer = outer->kind == TypeKind::Class ? BaseOf(types, *outer) : nullptr) {
    is_inside |= IsOpened(types, *outer);
    const JoinedName full_name{outer->definition_name(), "+", name};
    Type* nested = types.FindType(*outer->assembly, full_name.view());
    if (nested == nullptr || (nested->is(fb::TypeFlags::Enclosed) && !is_inside)) continue;
    // A type that is nested in a generic one has the outer type's parameters too.
    const bool closes = outer->definition != nullptr &&
                        nested->record->generic_parameters().count() == outer->arguments.size();
    return closes ? &types.Close(*nested, outer->arguments) : nested;
  }
  return nullptr;
}

std::optional<Event> FindEvent(TypeSystem& types, Type& type, Scope scope, std::string_view name) {
  const auto find = [&](std::string_view prefix) -> Member* {
    const Candidates methods =
        FindShownMethods(types, type, scope, JoinedName{prefix, name}.view());
    return !methods.empty() && methods[0]->is(fb::MemberFlags::EventAccessor) ? methods[0]
                                                                              : nullptr;
  };
  Member* add = find("add_");
  Member* remove = add ? find("remove_") : nullptr;
  if (remove == nullptr) return std::nullopt;
  return Event{*add, *remove};
}

[[gnu::cold]] bool IsListedByPairs(TypeSystem& types, Type& type, std::string_view name) {
  if (type.is_open()) return false;
  const fb::Group* group = FindGroup(type, Scope::kStatic, name);
  if (group == nullptr) {
    if (const auto event = FindEvent(types, type, Scope::kStatic, name))
      return event->add.owner == &type;
    const Type* nested =
        name.find('+') == std::string_view::npos ? FindNestedType(types, type, name) : nullptr;
    return nested != nullptr && !nested->is(fb::TypeFlags::Stripped);
  }
  const auto is_listed = [&](const Member* member) {
    if (member == nullptr || member->owner != &type || member->is(fb::MemberFlags::Stripped))
      return false;
    if (!member->is_method()) return member->is_constant() || member->is(fb::MemberFlags::ReadOnly);
    return !member->is(fb::MemberFlags::PropertyAccessor) &&
           !member->is(fb::MemberFlags::EventAccessor) && !member->is(fb::MemberFlags::Operator);
  };
  if (group->kind() != fb::GroupKind::Methods)
    return is_listed(ValueOf(types, type, *group).reader);
  const Candidates methods = MethodsOf(types, type, *group);
  return std::any_of(methods.begin(), methods.end(), is_listed);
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

Candidates GenericMethodsOf(TypeSystem& types, Type& type, std::string_view name,
                            std::optional<int64_t> index) {
  std::vector<Member*> generic;
  for (const Scope scope : {Scope::kInstance, Scope::kStatic}) {
    for (Member* method : FindShownMethods(types, type, scope, name)) {
      if (method->is_open()) generic.push_back(method);
    }
  }
  if (generic.empty()) Fail(NameOf(type), " has no generic method '", name, "'");
  std::stable_sort(generic.begin(), generic.end(), [&](Member* a, Member* b) {
    return IsDeclaredEarlier(types, *a, *b, /*bases_first=*/false);
  });
  if (!index) {
    const bool is_static = generic.front()->is(fb::MemberFlags::Static);
    return FindShownMethods(types, type, is_static ? Scope::kStatic : Scope::kInstance, name);
  }
  if (static_cast<uint64_t>(*index) >= generic.size()) {
    Fail(NameOf(type), ".", name, ": expected an index from 0 to ", generic.size() - 1, ", got ",
         *index);
  }
  return generic[static_cast<size_t>(*index)]->alone();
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

bool CanBeFilled(TypeSystem& types, Type& type) {
  return type.kind == TypeKind::Struct ||
         (type.kind == TypeKind::Class && FindDefaultConstructor(types, type) != nullptr);
}

std::vector<FilledMember> FilledMembersOf(TypeSystem& types, Type& type) {
  std::vector<FilledMember> members;
  type.plan().ForEachGroup(*type.record, Scope::kInstance, [&](const fb::Group& group) {
    if (group.kind() == fb::GroupKind::Methods) return;
    const ValueMember value = ValueOf(types, type, group);
    if (value.writer != nullptr || group.kind() == fb::GroupKind::Field) {
      members.push_back({type.plan().string(group.name()), value});
    }
  });
  std::stable_sort(
      members.begin(), members.end(), [&](const FilledMember& a, const FilledMember& b) {
        return IsDeclaredEarlier(types, a.value.any(), b.value.any(), /*bases_first=*/true);
      });
  return members;
}

Type* AsList(TypeSystem& types, Type& type) {
  return FindOnlyAncestor(types, type, "System.Collections.Generic.IList`1");
}

Member* FindItemStore(TypeSystem& types, Type& type) {
  Type* list = AsList(types, type);
  Type* collection =
      list ? list : FindOnlyAncestor(types, type, "System.Collections.Generic.IDictionary`2");
  if (collection == nullptr) return nullptr;
  const auto takes_item = [&](Member& method) {
    if (method.is_open()) return false;
    const std::span<const Parameter> given = types.SignatureOf(method).parameters;
    return std::equal(given.begin(), given.end(), collection->arguments.begin(),
                      collection->arguments.end(),
                      [](const Parameter& a, const Type* b) { return a.type == b; });
  };
  for (Type* source : {&type, collection}) {
    for (Member* method :
         FindMethods(types, *source, Scope::kInstance, list ? "Add" : "set_Item")) {
      if (takes_item(*method)) return method;
    }
  }
  return nullptr;
}

bool IsBridge(const Type& type) {
  if (!type.definition_name().ends_with(kBridgeSuffix)) return false;
  const Plan& plan = type.plan();
  const auto bases = plan.list(type.record->lineage());
  return !bases.empty() && plan.string(plan.type_ref(bases.back()).name()) == "XLua.Woven.Bridge";
}

bool IsMachinery(const Plan& plan, const fb::Type& type) {
  const std::string_view name = plan.string(type.name());
  return plan.string(type.name_space()) == "XLua.Woven" || name.ends_with(kBridgeSuffix) ||
         (name.starts_with('<') && Has(type, fb::TypeFlags::Internal));
}

// Its name is as WovenNames.Bridge gives it.
Type* FindBridge(TypeSystem& types, Type& interface) {
  std::string name = NameOf(interface);
  for (char& letter : name) {
    if (std::string_view("+`,[]").find(letter) != std::string_view::npos) letter = '_';
  }
  Type* bridge = types.FindType(name.append(kBridgeSuffix));
  return bridge && IsBridge(*bridge) && IsSubtype(types, *bridge, interface) ? bridge : nullptr;
}

}  // namespace zmeta::xlua_rules
