#include "builder/tools/stubs/type_stubs.h"

#include <algorithm>

#include "builder/tools/declaration.h"
#include "builder/tools/stubs/lua_text.h"
#include "platform/error.h"
#include "schema/model/interiors.h"
#include "schema/model/members.h"
#include "schema/model/relations.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::tools::stubs {
namespace {

using fb::MemberFlags;
using fb::TypeFlags;

// The class of a type's values, as yet empty.
ClassText EmptyClass(const Type& type) {
  std::vector<std::string> names = DeclaredNames(type.plan(), *type.record).of_type;
  for (std::string& name : names) name = ToIdentifier(name);
  ClassText text{ClassName(type.definition_name())};
  if (!names.empty()) text.name += '<' + Join(names) + '>';
  text.variable = ToIdentifier(ShortNameOf(type));
  return text;
}

// A name that a class declares hides its parents' overloads, so a group is all or nothing.
bool IsDeclaredByParentStub(const FlatType& type, const FlatGroup& group) {
  return std::ranges::all_of(group.members, [&](const Member* member) {
    const Type& declarer = *member->owner;
    return type.Inherits(*member) && !declarer.is(TypeFlags::Hidden) &&
           declarer.arguments.empty() &&
           (!member->is(MemberFlags::NonPublic) || declarer.is(TypeFlags::Openable));
  });
}

// What an extension method's `this` is. For `this T tween`, that is the first constraint on T.
Type& ReceiverOf(PlanFolder& folder, Member& closed) {
  Type& first = *folder.SignatureOf(closed).parameters.front().type;
  const Plan& plan = closed.plan();
  const auto parameters = plan.generic_parameters(*closed.record);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const auto constraints = plan.list(parameters[i].constraints());
    if (closed.arguments[i] != &first || constraints.empty()) continue;
    return folder.Resolve(*closed.owner->assembly, constraints.front(),
                          {closed.owner->arguments, closed.arguments});
  }
  return first;
}

}  // namespace

std::string TypeTableClass(std::string_view full_name) { return "CS." + ClassName(full_name); }

void TypeStubs::Add(Type& definition, std::vector<ClassText>& classes) {
  const FlatType type(folder_, definition);
  classes.push_back(Instance(type));
  if (!folder_.Shows(*definition.record)) return;
  // One class serves the table of a generic definition and those of all its closed types.
  classes.push_back(TypeTable({folder_, folder_.WithStandIns(definition, kAnyType)}));
  if (definition.is(TypeFlags::Extensions) && !definition.is(TypeFlags::Internal) &&
      (!types_.is_xlua() || definition.is(TypeFlags::Marked))) {
    AddExtensions(type, classes);
  }
}

ClassText TypeStubs::Instance(const FlatType& type) {
  ClassText text = EmptyClass(type.type());
  text.summary = Prose(docs_.Of(type).summary);
  if (type.record().kind() == TypeKind::Enum && !types_.is_xlua()) {
    text.parents = {"integer"};
    return text;
  }
  AddParents(text, type.type());
  AddMembers(text, type, Scope::kInstance);
  for (const FlatGroup& group : type.Groups(Scope::kStatic)) {
    for (Member* member : group.members) {
      if (member->is(MemberFlags::Operator))
        UnlessRefused([&] { members_.AddOperator(text, *member); });
    }
  }
  if (types_.is_xlua() && type.record().kind() == TypeKind::Enum) {
    text.annotations.push_back("---@operator band: " + text.name);
    text.annotations.push_back("---@operator bor: " + text.name);
  } else if (types_.is_xlua() && type.record().kind() == TypeKind::Delegate) {
    text.annotations.push_back("---@operator add: " + text.name);
    text.annotations.push_back("---@operator sub: " + text.name);
  }
  return text;
}

Type* TypeStubs::NonGenericBase(Type& type) const {
  // In the default dialect a struct or an enum has only the members that it declares.
  if (IsValueType(type.kind) && !types_.is_xlua()) return nullptr;
  Type* base = BaseOf(folder_, type);
  while (base != nullptr && !base->arguments.empty()) base = BaseOf(folder_, *base);
  return base;
}

void TypeStubs::AddParents(ClassText& instance, Type& type) const {
  std::vector<Type*> inherited;
  if (Type* base = NonGenericBase(type)) {
    instance.parents.push_back(types_.Class(*base));
    inherited = InterfacesOf(folder_, *base);
  } else if (types_.is_xlua() && type.kind != TypeKind::Object) {
    instance.parents.emplace_back("System.Object");
  }
  for (Type* interface : InterfacesOf(folder_, type)) {
    if (!interface->arguments.empty() || std::ranges::count(inherited, interface) == 0) {
      instance.parents.push_back(types_.Class(*interface));
    }
  }
  // `pairs` takes its types from a parent that is a table.
  if (Type* item = FindSequenceElement(folder_, type)) {
    const bool is_pair = IsKeyValuePair(*item);
    instance.parents.push_back(
        Concat("{ [", is_pair ? types_.Given(*item->arguments[0]) : "integer",
               "]: ", types_.Given(is_pair ? *item->arguments[1] : *item), " }"));
  }
}

ClassText TypeStubs::TypeTable(const FlatType& type) {
  const fb::Type& record = type.record();
  ClassText text{TypeTableClass(type.full_name())};
  text.variable = ToIdentifier(type.plan().string(record.name()));
  text.summary = Prose(docs_.Of(type).summary +
                       (Has(record, TypeFlags::Stripped) ? " Stripped from the Player." : ""));
  const Type* base = NonGenericBase(type.type());
  text.parents = {base != nullptr && folder_.Shows(*base->record)
                      ? TypeTableClass(base->definition_name())
                      : types_.library() + ".Type"};

  std::string value = types_.Class(type.type());
  if (record.kind() == TypeKind::Nullable) {
    value = "any";
  } else if (type.type().arguments.empty() && record.marshal() == kAbsent &&
             record.kind() != TypeKind::Void) {
    value = types_.Given(type.type());
  }
  // No script uses this key. It is how `cast` and its like learn their result from a type table.
  text.annotations.push_back("---@field [integer] " + value);

  for (Member* constructor : xlua_rules::ShownConstructorsOf(folder_, type.type())) {
    UnlessRefused([&] {
      LuaSignature signature = types_.Call(*constructor);
      if (signature.results.empty())
        type.plan().file().FailAsInvalid("a constructor makes nothing");
      signature.results.front().type = value;
      text.annotations.push_back("---@overload " + signature.AsType());
    });
  }
  const Construction construction = ConstructionOf(type.type(), types_.dialect());
  if (construction == Construction::kConstructorOrDefault) {
    text.annotations.push_back("---@overload fun(): " + value);
  } else if (!types_.is_xlua() && HasDefault(type.type())) {
    text.annotations.push_back("---@field _default fun(): " + value);
  } else if (types_.is_xlua() && record.kind() == TypeKind::Enum) {
    text.annotations.push_back("---@field __CastFrom fun(value: integer|string): " + value);
  } else if (types_.is_xlua() && record.kind() == TypeKind::Delegate) {
    text.annotations.push_back("---@overload fun(f: function): " + value);
  }
  AddMembers(text, type, Scope::kStatic);
  if (!types_.is_xlua()) AddGenericInstanceMethods(text, type);
  return text;
}

void TypeStubs::AddMembers(ClassText& owner, const FlatType& type, Scope scope) {
  Candidates indexers;
  if (types_.is_xlua() && scope == Scope::kInstance) {
    indexers = UnlessRefused(
        [&] { return xlua_rules::FindIndexers(folder_, type.type(), /*is_write=*/false); });
  }
  for (const FlatGroup& group : type.Groups(scope)) {
    const bool is_made_by_compiler =
        group.name.starts_with('<') && group.members.front()->is(MemberFlags::NonPublic);
    if (is_made_by_compiler || IsDeclaredByParentStub(type, group)) continue;
    if (group.kind != fb::GroupKind::Methods) {
      UnlessRefused([&] { members_.AddValue(owner, group); });
      continue;
    }
    for (Member* method : group.members) {
      UnlessRefused([&] {
        members_.AddMethod(owner, group.name, *method);
        if (types_.is_xlua() && method->is(MemberFlags::EventAccessor) &&
            !xlua_rules::EventOfAdder(method->name()).empty()) {
          members_.AddEvent(owner, *method);
        } else if (std::ranges::count(indexers, method) > 0 &&
                   IsInteger(method->signature->parameters.front().type->kind)) {
          owner.annotations.push_back("---@field [integer] " +
                                      types_.Given(method->signature->result));
        }
      });
    }
  }
}

// Scripts read these from the type table only to pass them to `zlua.make_generic_method`.
void TypeStubs::AddGenericInstanceMethods(ClassText& table, const FlatType& type) const {
  for (const FlatGroup& group : type.Groups(Scope::kInstance)) {
    if (FindGroup(type.type(), Scope::kStatic, group.name) == nullptr &&
        !IsDeclaredByParentStub(type, group) &&
        !FindGenericInstanceMethods(folder_, type.type(), group.name).empty()) {
      table.annotations.push_back("---@field " + FieldKey(group.name) + " function");
    }
  }
}

void TypeStubs::AddExtensions(const FlatType& type, std::vector<ClassText>& classes) {
  for (const FlatGroup& group : type.Groups(Scope::kStatic)) {
    for (Member* method : group.members) {
      if (!method->is(MemberFlags::Extension) || method->parameters().empty()) continue;
      UnlessRefused([&] {
        Type& first = ReceiverOf(folder_, folder_.WithStandIns(*method));
        if (!NamesDefinition(first.kind)) return;
        const Type& extended = first.definition ? folder_.WithStandIns(*first.definition) : first;
        const ClassText text = EmptyClass(extended);
        if (classes.back().name != text.name) classes.push_back(text);
        members_.AddExtension(classes.back(), extended, group.name, *method);
      });
    }
  }
}

}  // namespace zmeta::tools::stubs
