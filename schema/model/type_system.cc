#include "schema/model/type_system.h"

#include <algorithm>
#include <span>

#include "platform/error.h"

namespace zmeta {
namespace {

uint32_t MixArguments(uint32_t hash, TypeList arguments) {
  for (const Type* argument : arguments) hash = MixHash(hash, argument);
  return hash;
}

bool AreSameTypes(TypeList a, TypeList b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

void CheckUsableAsArgument(const Type& type) {
  if (type.kind == TypeKind::Void || type.is_open() || type.is(fb::TypeFlags::StackOnly)) {
    Fail(NameOf(type), " cannot be a type argument or an array's element");
  }
}

void CheckArguments(const auto& definition, size_t arity, TypeList arguments) {
  if (!definition.is_open()) Fail(NameOf(definition), " is not a generic definition");
  if (arguments.size() != arity) {
    Fail(NameOf(definition), " takes ", arity, " type arguments, not ", arguments.size());
  }
  for (const Type* argument : arguments) CheckUsableAsArgument(*argument);
}

// A type such as Pair<A, A> doubles in size each time that it is nested in itself, and so do its
// name and every walk over it. A limit on depth alone would not stop that.
size_t CheckTotalSize(TypeList arguments) {
  constexpr size_t kMaxTypes = 1024;
  size_t count = 1;
  for (const Type* argument : arguments) count += CheckTotalSize(argument->arguments);
  if (count > kMaxTypes) Fail("a type may be made of at most ", kMaxTypes, " types");
  return count;
}

}  // namespace

Type& TypeSystem::EnsureBinding(Assembly& assembly, uint32_t index) {
  const fb::Type& record = assembly.plan().type(index);
  Type*& type = assembly.types_[index];
  if (type != nullptr) return *type;
  if (Has(record, fb::TypeFlags::Forwarded)) {
    assembly.plan().file().FailAsInvalid("a forwarder is used as a definition");
  }
  type = new (assembly.unused_++) Type{&assembly, &record, type_count_++, record.kind()};
  return *type;
}

Type* TypeSystem::FindType(Assembly& assembly, std::string_view full_name) {
  const uint32_t index = assembly.plan().FindType(full_name);
  if (index == kAbsent) return nullptr;
  const fb::Type& record = assembly.plan().type(index);
  if (!Shows(record)) return nullptr;
  if (Has(record, fb::TypeFlags::Forwarded)) return &Resolve(assembly, record.self(), {});
  return &EnsureBinding(assembly, index);
}

Type* TypeSystem::FindType(std::string_view full_name) {
  Type* type = FindType(CoreLibrary(), full_name);
  return type ? type : FindTypeInAnyAssembly(full_name);
}

Type* TypeSystem::FindEvenIfHidden(Assembly& assembly, std::string_view full_name) {
  if (Type* type = FindType(assembly, full_name)) return type;
  // A hidden type is not in the plan's table of names.
  const Plan& plan = assembly.plan();
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    if (plan.string(plan.type(i).full_name()) == full_name) {
      return &Resolve(assembly, plan.type(i).self(), {});
    }
  }
  return nullptr;
}

Type& TypeSystem::CoreType(std::string_view full_name) {
  Type* type = FindEvenIfHidden(CoreLibrary(), full_name);
  if (type == nullptr) Fail(CoreLibrary().plan().file().name(), " lacks ", full_name);
  return *type;
}

Type& TypeSystem::CoreType(TypeKind kind) {
  Type*& type = core_types_.at(static_cast<size_t>(kind));
  if (type == nullptr) type = &CoreType(JoinedName{"System.", fb::EnumNameTypeKind(kind)}.view());
  return *type;
}

Assembly& TypeSystem::Dependency(Assembly& assembly, uint32_t index) {
  if (index == 0) return assembly;
  assembly.plan().assembly(index);  // Checks the index.
  Assembly*& dependency = assembly.dependencies_[index];
  if (dependency == nullptr) dependency = &OpenDependency(assembly.plan(), index);
  return *dependency;
}

Type& TypeSystem::Resolve(Assembly& assembly, uint32_t type_ref, const GenericContext& context) {
  return Resolve(assembly, type_ref, context, 0);
}

Type& TypeSystem::Resolve(Assembly& assembly, uint32_t type_ref, const GenericContext& context,
                          int depth) {
  const Plan& plan = assembly.plan();
  if (depth > kMaxTypeNesting) plan.file().FailAsInvalid("types are nested too deeply");
  const fb::TypeRef& ref = plan.type_ref(type_ref);
  const auto inner = [&](uint32_t index) { return &Resolve(assembly, index, context, depth + 1); };
  switch (ref.kind()) {
    case TypeKind::TypeParameter:
    case TypeKind::MethodParameter: {
      const TypeList known =
          ref.kind() == TypeKind::TypeParameter ? context.of_type : context.of_method;
      if (ref.index() >= known.size()) Fail("a generic parameter has no type argument");
      return *known[ref.index()];
    }
    case TypeKind::Vector:
      return ArrayOf(*inner(ref.index()), 0);
    case TypeKind::Array:
      return ArrayOf(*inner(ref.index()), ref.rank());
    case TypeKind::Pointer:
      return Construct(CoreType(TypeKind::Void), ref.kind(), 0, std::array{inner(ref.index())});
    case TypeKind::FunctionPointer:
      return Construct(CoreType(TypeKind::Void), ref.kind(), 0, {});
    default:
      break;
  }
  Type& definition = DefinitionOf(assembly, ref);
  if (ref.arguments() == 0) return definition;
  TypeArguments<Type*> arguments;
  for (const uint32_t argument : plan.list(ref.arguments())) arguments.push_back(inner(argument));
  return Close(definition, arguments);
}

Type& TypeSystem::Close(Type& definition, TypeList arguments) {
  CheckArguments(definition, definition.record->generic_parameters().count(), arguments);
  Type& closed = Construct(definition, definition.kind, 0, arguments);
  closed.definition = &definition;
  return closed;
}

Type& TypeSystem::ArrayOf(Type& element, uint32_t rank) {
  CheckUsableAsArgument(element);
  if (rank > kMaxArrayRank) Fail("an array's rank is at most ", kMaxArrayRank, ", not ", rank);
  if (array_shape_ == nullptr) array_shape_ = &CoreType("System.Array");
  return Construct(*array_shape_, rank == 0 ? TypeKind::Vector : TypeKind::Array, rank,
                   std::array{&element});
}

Type& TypeSystem::GenericParameter(TypeKind kind, const char* name) {
  Type*& parameter = generic_parameters_[{kind, name}];
  if (parameter == nullptr) {
    parameter = &NewUnplannedClass(kind);
    parameter->parameter_name = name;
  }
  return *parameter;
}

Type& TypeSystem::NewUnplannedClass(TypeKind kind) {
  const Type& object = CoreType(TypeKind::Object);
  return arena_.New<Type>(object.assembly, object.record, type_count_++, kind);
}

// `shape` is the definition whose record the new type uses.
Type& TypeSystem::Construct(Type& shape, TypeKind kind, uint32_t rank, TypeList arguments) {
  int nesting = 0;
  for (const Type* argument : arguments) nesting = std::max(nesting, argument->nesting + 1);
  if (nesting > kMaxTypeNesting) Fail("types may nest at most ", kMaxTypeNesting, " deep");
  const uint32_t hash = MixArguments(MixHash(rank, shape.record), arguments);
  const auto is_same = [&](const Type& other) {
    return other.record == shape.record && other.kind == kind && other.rank == rank &&
           AreSameTypes(other.arguments, arguments);
  };
  if (Type* known = constructed_types_.Find(hash, is_same)) return *known;
  CheckTotalSize(arguments);
  const Type type{.assembly = shape.assembly,
                  .record = shape.record,
                  .id = type_count_++,
                  .kind = kind,
                  .rank = static_cast<uint8_t>(rank),
                  .nesting = static_cast<uint8_t>(nesting),
                  .arguments = arena_.Copy(arguments)};
  return constructed_types_.Add(hash, type);
}

Member& TypeSystem::MemberOf(Type& type, uint32_t member_ref) {
  const MemberRef ref = MemberRef::Unpack(member_ref);
  const std::span<const uint32_t> lineage = type.plan().list(type.record->lineage());
  if (ref.depth > lineage.size()) type.plan().file().FailAsInvalid("a member has no owner");
  if (ref.depth < lineage.size()) {
    return DeclaredMember(ResolveIn(type, lineage[ref.depth]), ref.position);
  }
  // The members of an array belong to System.Array.
  return DeclaredMember(IsArray(type.kind) ? ResolveIn(type, type.record->self()) : type,
                        ref.position);
}

Candidates TypeSystem::CandidatesOf(Type& type, const fb::Group& group) {
  const std::span<const uint32_t> refs = type.plan().candidates(group);
  if (refs.size() == 1) return MemberOf(type, refs.front()).alone();
  if (const Candidates* known = overloads_.Find({&type, &group})) return *known;
  const std::span<Member*> methods = arena_.NewArray<Member*>(refs.size());
  for (size_t i = 0; i < refs.size(); ++i) {
    methods[i] = &MemberOf(type, refs[i]);
    // Callers look at the first candidate alone to learn whether a call has a receiver.
    if (methods[i]->is(fb::MemberFlags::Static) != methods[0]->is(fb::MemberFlags::Static)) {
      type.plan().file().FailAsInvalid("a group mixes static and instance methods");
    }
  }
  return overloads_.Set({&type, &group}, methods);
}

Member& TypeSystem::DeclaredMember(Type& owner, uint32_t position) {
  const Plan& plan = owner.plan();
  const fb::Member& record = plan.member(plan.member_index(*owner.record, position));
  const uint32_t hash = MixHash(MixHash(0, &owner), &record);
  Member* known = members_.Find(
      hash, [&](const Member& other) { return other.owner == &owner && other.record == &record; });
  return known ? *known : AddMember(members_, hash, {&owner, &record});
}

Member& TypeSystem::AddMember(ArenaSet<Member>& set, uint32_t hash, const Member& member) {
  Member& added = set.Add(hash, member);
  added.id = member_count_++;
  added.self = &added;
  return added;
}

Member& TypeSystem::Close(Member& definition, TypeList arguments) {
  CheckArguments(definition, definition.record->generic_arity(), arguments);
  const uint32_t hash = MixArguments(MixHash(0, &definition), arguments);
  Member* known = closed_methods_.Find(hash, [&](const Member& other) {
    return other.owner == definition.owner && other.record == definition.record &&
           AreSameTypes(other.arguments, arguments);
  });
  if (known != nullptr) return *known;
  return AddMember(closed_methods_, hash,
                   {definition.owner, definition.record, 0, arena_.Copy(arguments)});
}

const Signature& TypeSystem::ResolveSignature(Member& member) {
  const Plan& plan = member.plan();
  // Lua passes one value to an assignment or an operator, and takes one back.
  const bool has_single_values =
      !member.is_method() || IsPlainAccessor(member) || member.is(fb::MemberFlags::Operator);
  const auto resolve = [&](const auto& record, bool by_ref) {
    Type& type = Resolve(*member.owner->assembly, record.type(),
                         {member.owner->arguments, member.arguments});
    if (type.is_open()) Fail("a signature names ", NameOf(type), " without its type arguments");
    return WithRule(type, plan, record.marshal(), has_single_values || by_ref);
  };
  const std::span<const fb::Parameter> records = plan.parameters(*member.record);
  const auto parameters = arena_.NewArray<Parameter>(records.size());
  for (size_t i = 0; i < records.size(); ++i) {
    parameters[i] = {resolve(records[i], Has(records[i], fb::ParameterFlags::ByRef)), &records[i]};
  }
  const bool is_variadic = member.is(fb::MemberFlags::Variadic);
  if (is_variadic && (parameters.empty() || parameters.back().type->kind != TypeKind::Vector)) {
    plan.file().FailAsInvalid("a variadic method takes no array");
  }
  const MarshalledType result =
      member.is_constructor() ? MarshalledType{member.owner} : resolve(*member.record, false);
  member.signature = &arena_.New<Signature>(result, parameters, is_variadic);
  return *member.signature;
}

}  // namespace zmeta
