#include "builder/tools/stubs/type_stubs.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "builder/tools/declaration.h"
#include "builder/tools/stubs/lua_text.h"

namespace zmeta::tools::stubs {
namespace {

using fb::MemberFlags;
using fb::TypeFlags;
using fb::TypeKind;

constexpr std::string_view kEnumerable = "System.Collections.Generic.IEnumerable`1";
constexpr std::string_view kPair = "System.Collections.Generic.KeyValuePair`2";

// The class of a type's values, as yet empty, and the bindings inside it.
std::pair<ClassText, Bindings> Declare(const Plan& plan, const fb::Type& type) {
  Bindings bindings;
  std::vector<std::string> names;
  for (const std::string& name : DeclaredNames(plan, type).of_type) {
    names.push_back(bindings.of_type.emplace_back(ClassParameter(name)).given);
  }
  ClassText text{ClassName(plan.string(type.full_name()))};
  if (!names.empty()) text.name += '<' + Join(names) + '>';
  text.variable = ToIdentifier(plan.string(type.name()));
  return {text, bindings};
}

std::optional<TypeUse> NonGenericBase(const FlatType& type, bool structs_inherit) {
  const TypeKind kind = type.record().kind();
  if (kind == TypeKind::Interface || (kind < TypeKind::String && !structs_inherit))
    return std::nullopt;
  const auto lineage = type.plan().list(type.record().lineage());
  for (auto ref = lineage.rbegin(); ref != lineage.rend(); ++ref) {
    const TypeUse base{&type.plan(), *ref};
    if (base.arguments().empty()) return base;
  }
  return std::nullopt;
}

bool ComesWithParent(const FlatMember& member) {
  return member.inherited && !Has(*member.declarer.type, TypeFlags::Hidden) &&
         member.declarer.type->generic_parameters().count() == 0;
}

bool IsIntegerIndexer(const FlatMember& method) {
  if (method.name() != "get_Item" || method.parameters().size() != 1) return false;
  const TypeKind key = method.plan().type_ref(method.parameters().front().type()).kind();
  return key >= TypeKind::SByte && key <= TypeKind::UInt64 && method.record->generic_arity() == 0;
}

}  // namespace

std::string TypeTableClass(std::string_view full_name) { return "CS." + ClassName(full_name); }

TypeStubs::TypeStubs(PlanFolder& folder, Dialect dialect, XmlDocs& docs)
    : folder_(folder),
      is_xlua_(dialect == Dialect::kXLua),
      library_(LibraryName(dialect)),
      docs_(docs),
      types_(folder, dialect),
      members_(types_, docs) {}

void TypeStubs::Add(const FlatType& type, std::vector<ClassText>& classes) {
  const fb::Type& record = type.record();
  classes.push_back(Instance(type));
  if (Has(record, TypeFlags::Hidden)) return;
  classes.push_back(TypeTable(type));
  if (Has(record, TypeFlags::Extensions) && (!is_xlua_ || Has(record, TypeFlags::Marked))) {
    AddExtensions(type, classes);
  }
}

ClassText TypeStubs::Instance(const FlatType& type) {
  auto [text, bindings] = Declare(type.plan(), type.record());
  text.summary = Prose(docs_.Of(type).summary);
  if (type.record().kind() == TypeKind::Enum && !is_xlua_) {
    text.parents = {"integer"};
    return text;
  }
  AddParents(text, type, bindings);
  AddMembers(text, type, Scope::kInstance, bindings);
  for (const FlatGroup& group : type.Groups(Scope::kStatic)) {
    for (const FlatMember& member : group.members) {
      if (!Has(*member.record, MemberFlags::Operator)) continue;
      members_.AddOperator(text, member, DeclarerBindings(type, member, bindings));
    }
  }
  if (is_xlua_ && type.record().kind() == TypeKind::Enum) {
    text.annotations.push_back("---@operator band: " + text.name);
    text.annotations.push_back("---@operator bor: " + text.name);
  } else if (is_xlua_ && type.record().kind() == TypeKind::Delegate) {
    text.annotations.push_back("---@operator add: " + text.name);
    text.annotations.push_back("---@operator sub: " + text.name);
  }
  return text;
}

void TypeStubs::AddParents(ClassText& instance, const FlatType& type,
                           const Bindings& bindings) const {
  std::set<std::string_view> inherited;
  if (const auto base = NonGenericBase(type, is_xlua_)) {
    instance.parents.push_back(types_.Class(*base, bindings));
    const Definition definition = folder_.Resolve(*base->plan, base->index);
    for (const uint32_t ref : definition.plan->list(definition.type->interfaces())) {
      const TypeUse contract{definition.plan, ref};
      if (contract.arguments().empty()) inherited.insert(contract.name());
    }
  } else if (is_xlua_ && type.record().kind() != TypeKind::Object) {
    instance.parents.emplace_back("System.Object");
  }

  // `pairs` takes its types from a parent that is a table.
  std::string entries = type.full_name() == kEnumerable && !bindings.of_type.empty()
                            ? "{ [integer]: " + bindings.of_type.front().given + " }"
                            : "";
  for (const uint32_t ref : type.plan().list(type.record().interfaces())) {
    const TypeUse contract{&type.plan(), ref};
    if (!inherited.contains(contract.name())) {
      instance.parents.push_back(types_.Class(contract, bindings));
    }
    if (contract.name() != kEnumerable || contract.arguments().size() != 1) continue;
    const TypeUse item = contract.argument(0);
    entries =
        item.kind() == TypeKind::Struct && item.name() == kPair && item.arguments().size() == 2
            ? "{ [" + types_.Given(item.argument(0), bindings) +
                  "]: " + types_.Given(item.argument(1), bindings) + " }"
            : "{ [integer]: " + types_.Given(item, bindings) + " }";
  }
  if (!entries.empty()) instance.parents.push_back(entries);
}

ClassText TypeStubs::TypeTable(const FlatType& type) {
  const fb::Type& record = type.record();
  ClassText text{TypeTableClass(type.full_name())};
  text.variable = ToIdentifier(type.plan().string(record.name()));
  text.summary = Prose(docs_.Of(type).summary +
                       (Has(record, TypeFlags::Stripped) ? " Stripped from the Player." : ""));
  const auto base = NonGenericBase(type, is_xlua_);
  const bool base_has_table =
      base && !Has(*folder_.Resolve(*base->plan, base->index).type, TypeFlags::Hidden);
  text.parents = {base_has_table ? TypeTableClass(base->name()) : library_ + ".Type"};

  // One class serves a generic definition and all its closed types.
  const size_t arity = type.generic_names().of_type.size();
  const Bindings bindings{std::vector<Spellings>(arity, {"any", "any"}), {}};
  const TypeUse self{&type.plan(), record.self()};
  std::string value = types_.Class(self, bindings);
  if (record.kind() == TypeKind::Nullable) {
    value = "any";
  } else if (arity > 0) {
    value += '<' + Join(std::vector<std::string>(arity, "any")) + '>';
  } else if (record.marshal() == kAbsent && record.kind() != TypeKind::Void) {
    value = types_.Given(self, bindings);
  }
  // No script uses this key. It is how `cast` and its like learn their result from a type table.
  text.annotations.push_back("---@field [integer] " + value);

  if (!Has(record, TypeFlags::Abstract)) {
    for (const FlatMember& constructor : type.Constructors()) {
      LuaSignature signature = types_.Call(constructor, bindings);
      signature.results.insert(signature.results.begin(), {"", value});
      text.annotations.push_back("---@overload " + signature.AsType());
    }
  }
  const bool is_struct = TypeKeyword(record) == "struct" && !Has(record, TypeFlags::StackOnly);
  if (is_struct) {
    text.annotations.push_back((is_xlua_ ? "---@overload fun(): " : "---@field _default fun(): ") +
                               value);
  } else if (is_xlua_ && record.kind() == TypeKind::Enum) {
    text.annotations.push_back("---@field __CastFrom fun(value: integer|string): " + value);
  } else if (is_xlua_ && record.kind() == TypeKind::Delegate) {
    text.annotations.push_back("---@overload fun(f: function): " + value);
  }
  AddMembers(text, type, Scope::kStatic, bindings);
  return text;
}

void TypeStubs::AddMembers(ClassText& owner, const FlatType& type, Scope scope,
                           const Bindings& bindings) {
  for (const FlatGroup& group : type.Groups(scope)) {
    // A name that a class declares hides its parents' overloads, so a group is all or nothing.
    if (std::all_of(group.members.begin(), group.members.end(), ComesWithParent)) continue;
    if (group.kind != fb::GroupKind::Methods) {
      members_.AddValue(owner, group, DeclarerBindings(type, group.members.front(), bindings));
      continue;
    }
    for (const FlatMember& method : group.members) {
      const Bindings inner = DeclarerBindings(type, method, bindings);
      members_.AddMethod(owner, group.name, method, inner);
      if (!is_xlua_) continue;
      if (Has(*method.record, MemberFlags::EventAccessor) && method.name().starts_with("add_")) {
        members_.AddEvent(owner, method, inner);
      } else if (scope == Scope::kInstance && IsIntegerIndexer(method)) {
        owner.annotations.push_back("---@field [integer] " +
                                    types_.Given({&method.plan(), method.record->type()}, inner));
      }
    }
  }
}

void TypeStubs::AddExtensions(const FlatType& type, std::vector<ClassText>& classes) {
  for (const FlatGroup& group : type.Groups(Scope::kStatic)) {
    for (const FlatMember& method : group.members) {
      if (!Has(*method.record, MemberFlags::Extension) || method.parameters().empty()) continue;
      const TypeUse receiver{&method.plan(), method.parameters().front().type()};
      if (!NamesDefinition(receiver.kind())) continue;
      const Definition definition = folder_.Resolve(*receiver.plan, receiver.index);
      auto [text, bindings] = Declare(*definition.plan, *definition.type);
      if (classes.back().name != text.name) classes.push_back(text);
      members_.AddExtension(classes.back(), group.name, method, bindings);
    }
  }
}

Bindings TypeStubs::DeclarerBindings(const FlatType& type, const FlatMember& member,
                                     const Bindings& bindings) const {
  if (!member.inherited) return bindings;
  for (const uint32_t ref : type.plan().list(type.record().lineage())) {
    const TypeUse base{&type.plan(), ref};
    if (!base.arguments().empty() &&
        SpellType(type.plan(), ref, type.generic_names()) == member.declarer_name) {
      return types_.Within(base, bindings);
    }
  }
  return {};
}

}  // namespace zmeta::tools::stubs
