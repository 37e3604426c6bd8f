#include "builder/tools/check/members.h"

#include <algorithm>

#include "builder/tools/check/added_names.h"
#include "builder/tools/check/conversions.h"
#include "builder/tools/check/library.h"
#include "builder/tools/check/library_tables.h"
#include "builder/tools/check/names.h"
#include "builder/tools/check/syntax.h"

namespace zmeta::check {
namespace {

using fb::GroupKind;
using fb::MemberFlags;
using fb::TypeKind;

Scope ScopeOf(const Value& owner) {
  return owner.is(ValueKind::kType) ? Scope::kStatic : Scope::kInstance;
}

// In xLua a struct inherits members, and an object shows those of its interfaces and of Object.
const MemberGroup* FindShown(Context& context, const Value& owner, std::string_view name) {
  const Scope scope = ScopeOf(owner);
  const MemberGroup* group = context.types.Find(*owner.type, scope, name);
  if (group != nullptr || !owner.is_xlua()) return group;
  for (const ScriptType* ancestor : context.types.Ancestors(*owner.type)) {
    if ((group = context.types.Find(*ancestor, scope, name)) != nullptr) return group;
  }
  const ScriptType* object = context.types.Named("System.Object");
  return object != nullptr ? context.types.Find(*object, scope, name) : nullptr;
}

// What only xLua has: nested types, and events as methods.
std::optional<Value> ReadXLuaName(Context& context, const Value& owner, std::string_view name) {
  if (owner.is(ValueKind::kType)) {
    if (name == "UnderlyingSystemType") {
      Values arguments = Values::One(owner);
      return CallLibrary(context, Value::Text(ValueKind::kLibrary, "typeof"), arguments)[0];
    }
    TypeList outers = context.types.Ancestors(*owner.type);
    outers.insert(outers.begin(), owner.type);
    for (const ScriptType* outer : outers) {
      std::string prefix(FullName(outer->definition));
      std::replace(prefix.begin(), prefix.end(), '+', '.');
      const std::string dotted = prefix + '.' + std::string(name);
      if (context.index.FindDotted(dotted) || context.index.IsPrefix(dotted)) {
        return FindInNamespace(context, Value::Text(ValueKind::kNamespace, prefix), name);
      }
    }
  }
  const MemberGroup* add = FindShown(context, owner, "add_" + std::string(name));
  if (add == nullptr || add->kind != GroupKind::Methods) return std::nullopt;
  context.UseOneOf(add->members);
  context.Keep(FindShown(context, owner, "remove_" + std::string(name)));
  return Value{};
}

// Whether the object's real class may have the name. If so, keeps what it may mean.
bool KeepInDerivedTypes(Context& context, const Value& owner, std::string_view name) {
  bool exists = false;
  for (const std::string_view prefix : {"", "add_", "remove_"}) {
    const std::string member = std::string(prefix) + std::string(name);
    for (const Definition& definition : context.index.TypesWith(Scope::kInstance, member)) {
      const ScriptType* type = context.types.Of(definition);
      if (type == nullptr) continue;
      const bool derives = context.types.IsA(*type, *owner.type);
      if (derives) context.Keep(context.types.Find(*type, Scope::kInstance, member));
      // A private class may join any interface to any base.
      exists |=
          derives || type->kind == TypeKind::Interface || owner.type->kind == TypeKind::Interface;
    }
  }
  return exists;
}

// Scripts that were not given may bring any class's extensions into scope.
bool IsExtensionName(Context& context, std::string_view name) {
  const auto& types =
      context.index.TypesWith(Scope::kStatic, name.substr(0, name.find_first_of("`(")));
  return std::any_of(types.begin(), types.end(), [](const Definition& type) {
    return Has(*type.type, fb::TypeFlags::Extensions);
  });
}

void ReportMissing(Context& context, const Value& owner, std::string_view name, bool is_write) {
  const ScriptType& type = *owner.type;
  const Scope scope = ScopeOf(owner);
  const bool is_static = scope == Scope::kStatic;
  if (owner.may_have_more && KeepInDerivedTypes(context, owner, name)) return;
  if (!is_static && !is_write) KeepExtensions(context, name);
  if (context.ExcusesMissing(name) || MayHaveGained(context, owner, name, is_write) ||
      (name.ends_with(')') && !type.is_fully_known) || name.find(")~") != std::string_view::npos ||
      (!is_static && !is_write && IsExtensionName(context, name))) {
    return;
  }
  if (const MemberGroup* other =
          context.types.Find(type, is_static ? Scope::kInstance : Scope::kStatic, name)) {
    context.Report(other->name + (is_static ? " belongs to an instance, not to the type"
                                            : " is static; it belongs to the type"));
    return;
  }
  std::vector<std::string_view> names;
  type.plan().ForEachGroup(type.record(), scope, [&](const fb::Group& group) {
    names.push_back(type.plan().string(group.name()));
  });
  const std::string adder = "add_" + std::string(name);
  const bool is_event = !owner.is_xlua() && context.types.Find(type, scope, adder) != nullptr;
  context.Report(type.name + " has no " + (is_static ? "static " : "") + "member " + Quote(name) +
                 (is_event ? "; did you mean " + Quote(adder) + '?' : Suggest(name, names)));
}

Slot ResultOf(Context& context, const ScriptMember& member) {
  return Slot::Of(context, member, member.record->type(), member.record->marshal());
}

// xLua's `owner[key]` for a key that is no name.
Value ReadElement(Context& context, const Value& owner, const Value& key) {
  if (!owner.is(ValueKind::kObject) || !owner.is_xlua()) return {};
  const MemberGroup* getters = FindShown(context, owner, "get_Item");
  if (!owner.type->is_array()) context.Keep(getters);
  // An unknown key may be a member's name.
  if (!key.is(ValueKind::kInteger)) return {};
  if (owner.type->is_array()) {
    return FromCSharp(context, Slot::Of(owner.type->arguments.front()), owner.dialect);
  }
  if (getters == nullptr || getters->kind != GroupKind::Methods || getters->members.size() > 1) {
    return {};
  }
  context.Use(getters->members.front());
  return FromCSharp(context, ResultOf(context, getters->members.front()), owner.dialect);
}

Value ReadMember(Context& context, const Value& owner, std::string_view name) {
  const ScriptType& type = *owner.type;
  const MemberGroup* group = FindShown(context, owner, name);
  if (group == nullptr) {
    const bool is_provided =
        owner.is(ValueKind::kType)
            ? name.starts_with("__") || (name == "_default" && type.is_value_type())
            : type.is_array() && (name == "get" || name == "set");
    if (is_provided) return {};
    if (owner.is_xlua()) {
      if (const std::optional<Value> value = ReadXLuaName(context, owner, name)) return *value;
    }
    ReportMissing(context, owner, name, false);
    return {};
  }
  if (group->kind == GroupKind::Methods) {
    Value methods = Value::Methods(group, owner.dialect);
    methods.type = &type;
    methods.may_have_more = owner.may_have_more;
    if (owner.is_xlua() && owner.is(ValueKind::kObject)) {
      // There, extensions join a method's overloads, and a struct inherits some.
      methods.may_have_more |= IsExtensionName(context, name) ||
                               (type.is_value_type() && (name == "ToString" || name == "Equals"));
    }
    return methods;
  }
  const ScriptMember& getter = group->members.front();
  if (getter.record == nullptr) {
    if (!owner.may_have_more) context.Report(group->name + " is write-only");
    return {};
  }
  context.Use(getter);
  return FromCSharp(context, ResultOf(context, getter), owner.dialect);
}

bool IsWritable(const MemberGroup& group) {
  const ScriptMember& setter = group.members.back();
  return group.kind != GroupKind::Methods && setter.record != nullptr &&
         setter.record->kind() != fb::MemberKind::Constant && !setter.is(MemberFlags::ReadOnly);
}

// Whether a derived class hides the member with one that can be written. If so, keeps that.
bool KeepDerivedSetters(Context& context, const ScriptType& base, std::string_view name) {
  bool exists = false;
  for (const Definition& definition : context.index.TypesWith(Scope::kInstance, name)) {
    const ScriptType* type = context.types.Of(definition);
    if (type == nullptr || !context.types.IsA(*type, base)) continue;
    const MemberGroup* group = context.types.Find(*type, Scope::kInstance, name);
    if (group == nullptr || !IsWritable(*group)) continue;
    context.Keep(group->members.back());
    exists = true;
  }
  return exists;
}

void WriteMember(Context& context, const Value& owner, std::string_view name, Value& value) {
  const MemberGroup* group = FindShown(context, owner, name);
  if (group == nullptr) return ReportMissing(context, owner, name, true);
  if (!IsWritable(*group)) {
    if (owner.may_have_more && owner.type->kind == TypeKind::Interface) {
      KeepInDerivedTypes(context, owner, name);
    } else if (!owner.may_have_more || !KeepDerivedSetters(context, *owner.type, name)) {
      context.Report(group->name + " is read-only");
    }
    return;
  }
  const ScriptMember& setter = group->members.back();
  // A property's setter may reach what the struct refers to, so only a field is certainly lost.
  if (owner.is_temporary && group->kind == GroupKind::Field) {
    context.Report(
        group->name +
        " is set on a copy of the struct and is lost; change a local, then assign it back");
  }
  context.Use(setter);
  const auto parameters = setter.parameters();
  ToCSharp(context,
           parameters.empty()
               ? ResultOf(context, setter)
               : Slot::Of(context, setter, parameters.back().type(), parameters.back().marshal()),
           value, owner.dialect);
}

}  // namespace

Value Read(Context& context, const Value& owner, const Value& key) {
  if (!key.is(ValueKind::kString)) return ReadElement(context, owner, key);
  switch (owner.kind) {
    case ValueKind::kLibrary:
      return IndexLibrary(context, owner, key.text);
    case ValueKind::kRoot:
      return FindAssembly(context, key.text);
    case ValueKind::kAssembly:
      return FindType(context, owner, key.text);
    case ValueKind::kNamespace:
      return FindInNamespace(context, owner, key.text);
    case ValueKind::kType:
    case ValueKind::kObject:
      return ReadMember(context, owner, key.text);
    default:
      return {};
  }
}

void Write(Context& context, const Value& owner, const Value& key, Value& value) {
  const bool is_named = key.is(ValueKind::kString);
  switch (owner.kind) {
    case ValueKind::kLibrary:
      if (IsLibraryTable(owner.text)) AddName(context, owner, key);
      break;
    case ValueKind::kMetatable:
      PatchMetatable(context, owner, key);
      break;
    case ValueKind::kRoot:
      if (is_named) {
        context.knowledge.root_keys[key.text] = value.is(ValueKind::kAssembly) ? value : Value{};
        break;
      }
      [[fallthrough]];
    case ValueKind::kAssembly:
    case ValueKind::kNamespace:
      AddName(context, owner, key);
      break;
    case ValueKind::kType:
    case ValueKind::kObject:
      if (is_named) {
        WriteMember(context, owner, key.text, value);
      } else if (owner.is(ValueKind::kObject) && owner.is_xlua() && !owner.type->is_array()) {
        context.Keep(FindShown(context, owner, "set_Item"));
      }
      break;
    default:
      break;
  }
}

std::optional<Values> GetElement(Context& context, const Value& owner, std::string_view name) {
  if (!owner.is(ValueKind::kObject) || !owner.type->is_array() || name != "get")
    return std::nullopt;
  return Values::One(FromCSharp(context, Slot::Of(owner.type->arguments.front()), owner.dialect));
}

void KeepExtensions(Context& context, std::string_view name) {
  for (const ScriptType* type : context.knowledge.extension_classes) {
    const MemberGroup* group = context.types.Find(*type, Scope::kStatic, name);
    if (group == nullptr || group->kind != GroupKind::Methods) continue;
    for (const ScriptMember& method : group->members) {
      if (method.is(MemberFlags::Extension)) context.Keep(method);
    }
  }
}

}  // namespace zmeta::check
