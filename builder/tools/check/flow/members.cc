#include "builder/tools/check/flow/members.h"

#include <algorithm>
#include <string>
#include <vector>

#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/library.h"
#include "builder/tools/check/flow/names.h"
#include "builder/tools/check/flow/overloads.h"
#include "builder/tools/check/syntax/syntax.h"
#include "builder/tools/flat_type.h"
#include "platform/error.h"
#include "schema/model/extensions.h"
#include "schema/model/relations.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {
namespace {

Scope ScopeOf(const Value& owner) {
  return owner.is(ValueKind::kType) ? Scope::kStatic : Scope::kInstance;
}

// The types in which a name is sought, in order.
std::vector<Type*> SourcesOf(Context& context, const Value& owner, std::string_view name) {
  if (!owner.is_xlua() || xlua_rules::IsBlacklisted(*owner.type, name)) return {owner.type};
  std::vector<Type*> sources = xlua_rules::MemberSourcesOf(context.types, *owner.type);
  std::erase_if(sources, [&](const Type* source) {
    return owner.is(ValueKind::kType) && !xlua_rules::ShowsStaticsOf(*owner.type, *source);
  });
  return sources;
}

const MemberGroup* FindShown(Context& context, const Value& owner, std::string_view name) {
  const MemberGroup* opened =
      owner.is_xlua() ? context.groups.FindOpened(*owner.type, ScopeOf(owner), name) : nullptr;
  if (opened != nullptr) {
    // The script may run before the type is opened.
    context.Keep(context.groups.Find(*owner.type, ScopeOf(owner), name));
    return opened;
  }
  const std::vector<Type*> sources = SourcesOf(context, owner, name);
  for (Type* source : sources) {
    const MemberGroup* group = context.groups.Find(*source, ScopeOf(owner), name);
    if (group == nullptr) continue;
    if (source == owner.type || source->kind != TypeKind::Interface || !group->is_methods())
      return group;
    return context.groups.OfMethods(
        group->name, xlua_rules::FindInInterfaces(context.types, sources, [&](Type& each) {
          return FindMethodsOrKey(context.types, each, Scope::kInstance, name);
        }));
  }
  if (owner.is_xlua() || !owner.is(ValueKind::kType)) return nullptr;
  const auto generic = FindGenericInstanceMethods(context.types, *owner.type, name);
  // A name that a script gives to the type table hides them.
  if (context.knowledge.added_names.contains(name) || MayHaveGained(context, owner, name, false)) {
    context.Keep(generic);
    return nullptr;
  }
  return context.groups.OfMethods(Concat(ShownNameOf(*owner.type), ".", name), generic);
}

// What only xLua has: nested types, and events as methods.
std::optional<Value> ReadXLuaName(Context& context, const Value& owner, std::string_view name) {
  if (owner.is(ValueKind::kType)) {
    if (name == "UnderlyingSystemType") {
      Values arguments = Values::One(owner);
      return CallLibrary(context, Value::Text(ValueKind::kLibrary, "typeof"), arguments)[0];
    }
    if (Type* nested = xlua_rules::FindNestedType(context.types, *owner.type, name)) {
      context.Use(*nested);
      return Value::Typed(ValueKind::kType, context.index.Closed(nested), owner.dialect);
    }
  }
  for (Type* source : SourcesOf(context, owner, name)) {
    if (const auto event = xlua_rules::FindEvent(context.types, *source, ScopeOf(owner), name)) {
      context.Use(event->add);
      context.Keep(&event->remove);
      Value handler;
      ToCSharp(context, ValueTypeOf(context.types, event->add), handler, owner.dialect);
      return Value{};
    }
  }
  return std::nullopt;
}

// Whether the object's real class may have the name. If so, keeps what it may mean.
bool KeepInDerivedTypes(Context& context, const Value& owner, std::string_view name) {
  bool exists = false;
  for (const std::string_view prefix : {"", "add_", "remove_"}) {
    const std::string member = std::string(prefix) + std::string(name);
    for (Type* definition : context.index.TypesWith(Scope::kInstance, member)) {
      Type* type = context.index.Closed(definition);
      const bool derives = Inherits(context.types, *type, *owner.type);
      if (derives) {
        context.Keep(context.groups.Find(*type, Scope::kInstance, member));
        context.Keep(context.groups.FindOpened(*type, Scope::kInstance, member));
      }
      // The object may be of a private class, which can have any base and any interfaces.
      exists |=
          derives || type->kind == TypeKind::Interface || owner.type->kind == TypeKind::Interface;
    }
  }
  return exists;
}

// Whether any class has an extension method of that name. A script that is not among those being
// checked may have brought it into scope.
bool IsExtensionName(Context& context, std::string_view name) {
  const TypeList types =
      context.index.TypesWith(Scope::kStatic, name.substr(0, name.find_first_of("`(")));
  return std::ranges::any_of(types,
                             [](const Type* type) { return type->is(fb::TypeFlags::Extensions); });
}

void ReportMissing(Context& context, const Value& owner, std::string_view name, bool is_write) {
  Type& type = *owner.type;
  const Scope scope = ScopeOf(owner);
  const bool is_static = scope == Scope::kStatic;
  if (context.place.is_guess) return;
  if (owner.may_have_more && KeepInDerivedTypes(context, owner, name)) return;
  if (!is_static && !is_write) KeepExtensions(context, name);
  if (context.ExcusesMissing(name) || MayHaveGained(context, owner, name, is_write) ||
      (name.find(')') != std::string_view::npos && MentionsParameter(type)) ||
      (!is_static && !is_write && IsExtensionName(context, name))) {
    return;
  }
  if (const MemberGroup* other =
          context.groups.Find(type, is_static ? Scope::kInstance : Scope::kStatic, name)) {
    context.Report(other->name + (is_static ? " belongs to an instance, not to the type"
                                            : " is static; it belongs to the type"));
    return;
  }
  context.Report(DescribeMissing(context, owner, name));
}

// The getters or setters that xLua's `owner[key]` may reach. An object of a private class also has
// those of its interfaces.
Candidates IndexersOf(Context& context, const Value& owner, bool is_write) {
  for (Type* source : SourcesOf(context, owner, is_write ? "set_Item" : "get_Item")) {
    const Candidates indexers = xlua_rules::FindIndexers(context.types, *source, is_write);
    if (!indexers.empty()) return indexers;
  }
  return {};
}

// `owner[key]` for a key that is no name.
Value ReadElement(Context& context, const Value& owner, Value key) {
  if (!owner.is(ValueKind::kObject)) return {};
  if (!owner.is_xlua()) {
    const std::string problem = ExplainBrackets(context.types, *owner.type, owner.dialect);
    if (!problem.empty() && (key.is_number() || key.is_some_integer)) context.Report(problem);
    return {};
  }
  const bool is_integer = key.is(ValueKind::kInteger);  // An unknown key may be a member's name.
  if (IsArray(owner.type->kind)) {
    return is_integer ? FromCSharp(context, &owner.type->element(), owner.dialect) : Value{};
  }
  const Candidates getters = IndexersOf(context, owner, /*is_write=*/false);
  if (is_integer) return Overloads(context, getters, owner.dialect).Call({&key, 1}, false)[0];
  context.Keep(getters);
  return {};
}

// xLua's `owner[key] = value` for a key that is no name.
void WriteElement(Context& context, const Value& owner, Value& value) {
  if (IsArray(owner.type->kind)) {
    return ToCSharp(context, AsOneValue(owner.type->element()), value, owner.dialect);
  }
  for (Member* setter : IndexersOf(context, owner, /*is_write=*/true)) {
    Value copy = value;
    context.Keep(setter);
    ToCSharp(context, ValueTypeOf(context.types, *setter), copy, owner.dialect);
  }
}

// Scripts may assign over one.
bool IsStaticMethodOfXLua(const Value& owner, const MemberGroup& group) {
  return owner.is(ValueKind::kType) && owner.is_xlua() && group.is_methods();
}

Value ReadMember(Context& context, const Value& owner, std::string_view name) {
  Type& type = *owner.type;
  const MemberGroup* group = FindShown(context, owner, name);
  if (group == nullptr) {
    const bool is_provided =
        owner.is(ValueKind::kType)
            ? name.starts_with("__") || (name == "_default" && HasDefault(type))
            : IsArrayMethod(type, name);
    if (is_provided) return {};
    if (owner.is_xlua()) {
      if (const std::optional<Value> value = ReadXLuaName(context, owner, name)) return *value;
    }
    ReportMissing(context, owner, name, false);
    return {};
  }
  if (IsStaticMethodOfXLua(owner, *group) && context.knowledge.replaced_methods.contains(name)) {
    KeepCallable(context, group->methods);
    return {};
  }
  if (group->is_methods()) {
    Value methods = Value::Methods(group, owner.dialect);
    methods.type = &type;
    methods.may_have_more = owner.may_have_more || IsExtended(context, owner, name);
    if (owner.is_xlua() && owner.is(ValueKind::kObject)) {
      // Under xLua, extension methods may add overloads, and a struct inherits some.
      methods.may_have_more |= IsExtensionName(context, name) ||
                               (IsValueType(type.kind) && (name == "ToString" || name == "Equals"));
    }
    return methods;
  }
  Member* reader = group->value.reader;
  if (reader == nullptr) {
    if (!owner.may_have_more) context.Report(group->name + " is write-only");
    return {};
  }
  context.Use(*reader);
  if (!owner.is_xlua() && reader->is_constant() && FindEnumConstant(context.types, type, name)) {
    return {
        .kind = ValueKind::kInteger,
        .number = static_cast<int64_t>(BitsOf(reader->plan().constant(reader->record->detail()))),
        .type = ValueTypeOf(context.types, *reader).type};
  }
  return FromCSharp(context, ValueTypeOf(context.types, *reader), owner.dialect);
}

// Whether a derived class hides the member with one that can be written. If so, keeps that.
bool KeepDerivedSetters(Context& context, Type& base, std::string_view name) {
  bool exists = false;
  for (Type* definition : context.index.TypesWith(Scope::kInstance, name)) {
    Type* type = context.index.Closed(definition);
    if (!Inherits(context.types, *type, base)) continue;
    const MemberGroup* opened = context.groups.FindOpened(*type, Scope::kInstance, name);
    const std::optional<ValueMember> hiding =
        opened ? opened->value : FindValue(context.types, *type, name);
    if (!hiding || hiding->writer == nullptr) continue;
    context.Keep(hiding->writer);
    exists = true;
  }
  return exists;
}

void WriteMember(Context& context, const Value& owner, std::string_view name, Value& value) {
  const MemberGroup* group = FindShown(context, owner, name);
  if (group == nullptr) return ReportMissing(context, owner, name, true);
  if (IsStaticMethodOfXLua(owner, *group)) {
    context.knowledge.replaced_methods.insert(name);
    return;
  }
  Member* writer = group->value.writer;
  if (writer == nullptr) {
    if (owner.may_have_more && owner.type->kind == TypeKind::Interface) {
      KeepInDerivedTypes(context, owner, name);
    } else if (!owner.may_have_more || !KeepDerivedSetters(context, *owner.type, name)) {
      context.Report(group->name + " is read-only");
    }
    return;
  }
  // A property's setter may reach what the struct refers to, so only a field is certainly lost.
  if (owner.is_temporary && !writer->is_method()) {
    context.Report(
        group->name +
        " is set on a copy of the struct and is lost; change a local, then assign it back");
  }
  context.Use(*writer);
  ToCSharp(context, ValueTypeOf(context.types, *writer), value, owner.dialect);
}

}  // namespace

std::string SuggestMember(Context& context, const Value& owner, std::string_view name) {
  const std::string adder = "add_" + std::string(name);
  if (!owner.is_xlua() && context.groups.Find(*owner.type, ScopeOf(owner), adder) != nullptr) {
    return "; did you mean " + Quote(adder) + '?';
  }
  std::vector<std::string_view> names;
  ListMemberNames(*owner.type, ScopeOf(owner), /*methods_only=*/false, names);
  if (owner.is_xlua()) tools::ListOpenedNames(context.types, *owner.type, ScopeOf(owner), names);
  return Suggest(name, names);
}

std::string DescribeMissing(Context& context, const Value& owner, std::string_view name) {
  return ShownNameOf(*owner.type) + " has no " + (owner.is(ValueKind::kType) ? "static " : "") +
         "member " + Quote(name) + SuggestMember(context, owner, name);
}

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
      } else if (owner.is(ValueKind::kObject) && owner.is_xlua()) {
        WriteElement(context, owner, value);
      }
      break;
    default:
      break;
  }
}

void KeepListedStatics(Context& context, const Value& type) {
  std::vector<std::string_view> names;
  ListMemberNames(*type.type, Scope::kStatic, /*methods_only=*/false, names);
  for (const std::string_view name : names) {
    if (xlua_rules::IsListedByPairs(context.types, *type.type, name))
      context.Keep(context.groups.Find(*type.type, Scope::kStatic, name));
  }
  for (Type* other : context.index.types()) {
    const std::string_view name = other->definition_name();
    if (name.substr(0, name.rfind('+')) == type.type->definition_name()) context.Use(*other);
  }
}

Values CallArrayMethod(Context& context, const Value& owner, std::string_view name,
                       Values& arguments) {
  Type& element = owner.type->element();
  if (name == "get") return Values::One(FromCSharp(context, &element, owner.dialect));
  Value unknown;
  ToCSharp(context, AsOneValue(element), arguments.may_continue ? unknown : arguments.items.back(),
           owner.dialect);
  return Values{};
}

bool IsExtended(Context& context, const Value& owner, std::string_view name) {
  return owner.is(ValueKind::kObject) &&
         !FindExtensions(context.types, context.knowledge.extension_classes, *owner.type, name,
                         owner.dialect)
              .empty();
}

void KeepExtensions(Context& context, std::string_view name) {
  const auto keep_those_of = [&](Type* type) {
    const Candidates methods = FindMethodsOrKey(context.types, *type, Scope::kStatic, name);
    const auto extends = [](const Member& method) { return method.is(fb::MemberFlags::Extension); };
    KeepCallable(context, KeepOnly(context.types, methods, extends));
  };
  std::ranges::for_each(context.knowledge.extension_classes, keep_those_of);
  std::ranges::for_each(context.index.given_extension_classes(), keep_those_of);
}

}  // namespace zmeta::check
