#include "builder/planner/assemblies/resolver.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

namespace zmeta::planner {
namespace {

using fb::TypeKind;
using metadata::ElementType;
using metadata::Table;
using metadata::Token;
using metadata::TypeSig;

constexpr int kMaxForwardings = 32;

// None of these changes how a value is passed.
constexpr metadata::TypeName kKnownModifiers[] = {
    {"System.Runtime.CompilerServices", "IsVolatile"},
    {"System.Runtime.InteropServices", "InAttribute"},
    {"System.Runtime.InteropServices", "OutAttribute"},
    {"System.Runtime.InteropServices", "UnmanagedType"},
};

const Assembly& TargetOf(const Assembly::Reference& reference, std::string_view full_name) {
  if (reference.target == nullptr) {
    throw Unbindable("it needs ", full_name, " from the missing assembly ", reference.name);
  }
  return *reference.target;
}

}  // namespace

Resolver::State::State(const Assembly& assembly, const TypeMarks& marks)
    : allowance(assembly),
      directory(assembly, marks, allowance),
      type_refs(assembly.image().All<metadata::TypeRef>().size()) {}

Resolver::State& Resolver::StateOf(const Assembly& assembly) {
  return states_.try_emplace(&assembly, assembly, marks_).first->second;
}

const Definition& Resolver::Find(const Assembly& assembly, std::string_view full_name) {
  const Assembly* place = &assembly;
  for (int step = 0; step < kMaxForwardings; ++step) {
    const TypeDirectory& directory = DirectoryOf(*place);
    if (const Definition* definition = directory.Find(full_name)) return *definition;
    const TypeDirectory::Forwarder* forwarder = directory.FindForwarder(full_name);
    if (forwarder == nullptr) {
      throw Unbindable("it needs ", full_name, ", which ", place->name(), " does not have");
    }
    if (forwarder->destination == nullptr) {
      throw Unbindable("it needs ", full_name, ", which is in another module of ", place->name());
    }
    place = &TargetOf(*forwarder->destination, full_name);
  }
  throw Unbindable("it needs ", full_name, ", which is forwarded without end");
}

const Definition& Resolver::DefinitionOf(const Assembly& user, Token token) {
  State& state = StateOf(user);
  if (token.table == Table::kTypeDef) return state.directory.At(token);

  const Definition*& known = state.type_refs[token.row - 1];
  if (known == nullptr) {
    Token scope = token;
    while (scope.table == Table::kTypeRef) {
      scope = user.image().Get<metadata::TypeRef>(scope).resolution_scope();
    }
    const std::string name = FullNameOf(user.image(), token);
    const bool is_foreign = scope.table == Table::kAssemblyRef;
    known = &Find(is_foreign ? TargetOf(user.references()[scope.row - 1], name) : user, name);
  }
  return *known;
}

const Definition& Resolver::UsableDefinitionOf(Token token, const Context& context) {
  const Definition& definition = DefinitionOf(*context.type.assembly, token);
  if (!definition.is_public && !(definition.is_internal && context.is_only_in_xlua)) {
    throw NotPublic(definition.full_name);
  }
  if (definition.is_stack_only) {
    throw Unbindable("it uses the ref struct ", definition.full_name);
  }
  return definition;
}

const Type* Resolver::Primitive(const Assembly& user, TypeKind kind) {
  const Type*& known = StateOf(user).primitives[static_cast<size_t>(kind)];
  if (known != nullptr) return known;
  for (const Assembly* assembly : user.Closure()) {
    if (!DirectoryOf(*assembly).is_core_library()) continue;
    const Definition& definition = Find(*assembly, NameOfKind(kind));
    if (!definition.is_public) break;
    known = Instantiate(definition, {});
    return known;
  }
  throw Unbindable("it needs ", NameOfKind(kind), " from the missing core library");
}

const Type* Resolver::Instantiate(const Definition& definition, TypeList arguments) {
  if (arguments.size() != definition.arity) {
    throw Unbindable("it gives ", definition.full_name, " the wrong number of type arguments");
  }
  return pool_.Named(definition, std::move(arguments));
}

TypeList Resolver::ArgumentsOf(const TypeSig& instance, const Context& context) {
  TypeList arguments;
  for (const TypeSig& argument : instance.arguments()) {
    arguments.push_back(Resolve(argument, context));
  }
  return arguments;
}

void Resolver::CheckModifiers(const TypeSig& signature) {
  for (const metadata::Modifier& modifier : signature.modifiers()) {
    if (modifier.is_required && std::ranges::count(kKnownModifiers, modifier.name) == 0) {
      throw Unbindable("it has the unknown required modifier ", modifier.name.name);
    }
  }
}

const Type* Resolver::Resolve(const TypeSig& signature, const Context& context) {
  const Type* type = ResolveResult(signature, context);
  if (type->kind == TypeKind::Void) throw Unbindable("it uses void as the type of a value");
  return type;
}

const Type* Resolver::ResolveResult(const TypeSig& signature, const Context& context) {
  CheckModifiers(signature);
  const Assembly& user = *context.type.assembly;
  switch (signature.kind()) {
    case ElementType::kClass:
    case ElementType::kValueType:
      return Instantiate(UsableDefinitionOf(signature.definition(), context), {});
    case ElementType::kGenericInst: {
      const Definition& definition = UsableDefinitionOf(signature.definition(), context);
      return Instantiate(definition, ArgumentsOf(signature, context));
    }
    case ElementType::kSzArray:
      return pool_.Around(TypeKind::Vector, Resolve(signature.element(), context));
    case ElementType::kArray:
      return pool_.Around(TypeKind::Array, Resolve(signature.element(), context), signature.rank());
    case ElementType::kPtr:
      return pool_.Around(TypeKind::Pointer, ResolveResult(signature.element(), context));
    case ElementType::kFnPtr:
      return pool_.Leaf(TypeKind::FunctionPointer);
    case ElementType::kVar:
    case ElementType::kMVar: {
      const bool of_type = signature.kind() == ElementType::kVar;
      if (signature.number() >= (of_type ? context.type.arity : context.method_arity)) {
        throw Unbindable("it uses a generic parameter that does not exist");
      }
      return pool_.Leaf(of_type ? TypeKind::TypeParameter : TypeKind::MethodParameter,
                        signature.number());
    }
    case ElementType::kTypedByRef:
      throw Unbindable("it uses the ref struct System.TypedReference");
    case ElementType::kByRef:
    case ElementType::kPinned:
      throw Unbindable("it stores a managed reference");
    default:
      return Primitive(user, KindOfPrimitive(signature.kind()));
  }
}

const Type* Resolver::Resolve(Token token, const Context& context) {
  const Assembly& user = *context.type.assembly;
  if (token.table != Table::kTypeSpec) return Instantiate(UsableDefinitionOf(token, context), {});
  return Resolve(user.image().Get<metadata::TypeSpec>(token).signature(), context);
}

const Type* Resolver::ResolveBase(const Definition& derived) {
  Token token = derived.row.extends();
  if (!token || derived.kind == TypeKind::Interface) return nullptr;
  TypeList arguments;
  if (token.table == Table::kTypeSpec) {
    const TypeSig instance = derived.assembly->image().Get<metadata::TypeSpec>(token).signature();
    if (instance.kind() != ElementType::kGenericInst) throw Unbindable("it is not a class");
    token = instance.definition();
    arguments = ArgumentsOf(instance, {derived});
  }
  const Definition& base = DefinitionOf(*derived.assembly, token);
  if (derived.is_in_both_dialects() ? !base.is_in_both_dialects() : !base.is_listed()) {
    throw NotPublic(base.full_name);
  }
  if ((base.kind != TypeKind::Class && base.kind != TypeKind::Object) || base.is_sealed()) {
    throw Unbindable("nothing can derive from ", base.full_name);
  }
  return Instantiate(base, std::move(arguments));
}

}  // namespace zmeta::planner
