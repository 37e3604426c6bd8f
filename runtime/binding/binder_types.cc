// The Binder's part that constructs types and members from definitions, and finds their classes.
#include <algorithm>

#include "runtime/binding/binder.h"
#include "runtime/binding/type_name.h"
#include "runtime/binding/wiring.h"
#include "runtime/error.h"
#include "runtime/host/reflection.h"

namespace zmeta {
namespace {

std::vector<uintptr_t> Identify(const void* shape, uintptr_t variant, TypeList arguments) {
  std::vector<uintptr_t> identity{reinterpret_cast<uintptr_t>(shape), variant};
  for (TypeBinding* argument : arguments) identity.push_back(reinterpret_cast<uintptr_t>(argument));
  return identity;
}

void CheckUsableAsArgument(const TypeBinding& type) {
  if (type.kind == TypeKind::Void || type.is_open() ||
      Has(*type.record, fb::TypeFlags::StackOnly)) {
    Fail(NameOf(type), " cannot be a type argument or an array's element");
  }
}

void CheckArguments(const auto& definition, size_t arity, TypeList arguments) {
  if (!definition.is_open()) Fail(NameOf(definition), " is not a generic definition");
  if (arguments.size() != arity) {
    Fail(NameOf(definition), " takes ", arity, " type arguments, not ", arguments.size());
  }
  for (const TypeBinding* argument : arguments) CheckUsableAsArgument(*argument);
}

// Shared arguments let a type double with each level, and its name and every walk over it too.
size_t CountTypes(TypeList arguments) {
  constexpr size_t kMaxTypes = 1024;
  size_t count = 1;
  for (const TypeBinding* argument : arguments) count += CountTypes(argument->arguments);
  if (count > kMaxTypes) Fail("a type may be made of at most ", kMaxTypes, " types");
  return count;
}

// IL2CPP's memory for such a class multiplies with each level: 229 MB at eight.
void CheckJaggedDepth(const TypeBinding& array) {
  constexpr int kMaxJaggedDepth = 6;
  int depth = 0;
  for (const TypeBinding* type = &array; IsArray(type->kind); type = &type->element()) ++depth;
  if (depth > kMaxJaggedDepth)
    Fail(NameOf(array), ": arrays of arrays may nest at most ", kMaxJaggedDepth, " deep");
}

Marshal ReadRule(const Plan& plan, uint32_t index) {
  const fb::MarshalRule& rule = plan.marshal_rule(index);
  return {rule.kind(), &rule, &plan, plan.list(rule.members())};
}

// `rule` is one more than an index, or 0 to fall back on the type's own.
Slot SlotOf(TypeBinding& type, const Plan& plan, uint32_t rule, bool single) {
  Slot slot{&type};
  if (rule != 0) {
    slot.marshal = ReadRule(plan, rule - 1);
  } else if (NamesDefinition(type.kind) && type.record->marshal() != kAbsent) {
    slot.marshal = ReadRule(type.plan(), type.record->marshal());
  }
  if (single && slot.marshal.kind == fb::MarshalKind::UnpackedValues) slot.marshal = {};
  return slot;
}

}  // namespace

Slot SingleSlot(TypeBinding& type) { return SlotOf(type, type.plan(), 0, /*single=*/true); }

TypeBinding& Binder::Resolve(AssemblyBinding& assembly, uint32_t type_ref,
                             const GenericContext& context) {
  return Resolve(assembly, type_ref, context, 0);
}

TypeBinding& Binder::Resolve(AssemblyBinding& assembly, uint32_t type_ref,
                             const GenericContext& context, int depth) {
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
      return Intern(CoreType(TypeKind::Void), ref.kind(), 0, std::array{inner(ref.index())});
    case TypeKind::FunctionPointer:
      return Intern(CoreType(TypeKind::Void), ref.kind(), 0, {});
    default:
      break;
  }
  TypeBinding& definition = EnsureBinding(Dependency(assembly, ref.assembly()), ref.index());
  if (ref.arguments() == 0) return definition;
  std::vector<TypeBinding*> arguments;
  for (const uint32_t argument : plan.list(ref.arguments())) arguments.push_back(inner(argument));
  return Close(definition, arguments);
}

TypeBinding& Binder::Close(TypeBinding& definition, TypeList arguments) {
  CheckArguments(definition, definition.record->generic_parameters().count(), arguments);
  TypeBinding& closed = Intern(definition, definition.kind, 0, arguments);
  closed.definition = &definition;
  return closed;
}

TypeBinding& Binder::ArrayOf(TypeBinding& element, uint32_t rank) {
  CheckUsableAsArgument(element);
  if (rank > kMaxArrayRank) Fail("an array's rank is at most ", kMaxArrayRank, ", not ", rank);
  return Intern(CoreType("System.Array"), rank == 0 ? TypeKind::Vector : TypeKind::Array, rank,
                std::array{&element});
}

TypeBinding& Binder::Intern(TypeBinding& shape, TypeKind kind, uint32_t rank, TypeList arguments) {
  int nesting = 0;
  for (const TypeBinding* argument : arguments) nesting = std::max(nesting, argument->nesting + 1);
  if (nesting > kMaxTypeNesting) Fail("types may nest at most ", kMaxTypeNesting, " deep");

  Identity identity = Identify(&shape, rank, arguments);
  if (const auto known = constructed_types_.find(identity); known != constructed_types_.end()) {
    return known->second;
  }
  CountTypes(arguments);
  ++statistics_.types_bound;
  const TypeBinding type{.assembly = shape.assembly,
                         .record = shape.record,
                         .kind = kind,
                         .rank = static_cast<uint8_t>(rank),
                         .nesting = static_cast<uint8_t>(nesting),
                         .arguments = arena_.Copy(arguments)};
  return constructed_types_.emplace(std::move(identity), type).first->second;
}

MemberBinding& Binder::MemberOf(TypeBinding& type, uint32_t member_ref) {
  const MemberRef ref = MemberRef::Unpack(member_ref);
  const std::span<const uint32_t> lineage = type.plan().list(type.record->lineage());
  if (ref.depth > lineage.size()) type.plan().file().FailAsInvalid("a member has no owner");
  TypeBinding* owner = &type;
  if (ref.depth < lineage.size()) {
    owner = &Resolve(*type.assembly, lineage[ref.depth], {type.arguments});
  } else if (IsArray(type.kind)) {
    owner = &Resolve(*type.assembly, type.record->self(), {});
  }
  const Plan& plan = owner->plan();
  const MemberBinding member{owner, &plan.member(plan.member_index(*owner->record, ref.position))};
  return members_.try_emplace({owner, ref.position}, member).first->second;
}

MemberBinding& Binder::Close(MemberBinding& definition, TypeList arguments) {
  CheckArguments(definition, definition.record->generic_arity(), arguments);
  Identity identity = Identify(&definition, 0, arguments);
  if (const auto known = closed_methods_.find(identity); known != closed_methods_.end()) {
    return known->second;
  }
  const MemberBinding closed{definition.owner, definition.record, arena_.Copy(arguments)};
  return closed_methods_.emplace(std::move(identity), closed).first->second;
}

const Signature& Binder::SignatureOf(MemberBinding& member) {
  if (member.signature != nullptr) return *member.signature;
  const Plan& plan = member.plan();
  const bool single = member.record->kind() < fb::MemberKind::Method || IsPlainAccessor(member) ||
                      member.is(fb::MemberFlags::Operator);
  const auto slot = [&](const auto& record, bool by_ref) {
    TypeBinding& type = Resolve(*member.owner->assembly, record.type(),
                                {member.owner->arguments, member.arguments});
    if (type.is_open()) Fail("a signature names ", NameOf(type), " without its type arguments");
    return SlotOf(type, plan, record.marshal(), single || by_ref);
  };

  const std::span<const fb::Parameter> records = plan.parameters(*member.record);
  const auto parameters = arena_.NewArray<ParameterSlot>(records.size());
  for (size_t i = 0; i < records.size(); ++i) {
    parameters[i] = {slot(records[i], Has(records[i], fb::ParameterFlags::ByRef)), &records[i],
                     TakesArgument(records[i])};
  }
  if (member.is(fb::MemberFlags::Variadic) &&
      (parameters.empty() || parameters.back().type->kind != TypeKind::Vector)) {
    plan.file().FailAsInvalid("a variadic method takes no array");
  }
  const Slot result = member.is_constructor() ? Slot{member.owner} : slot(*member.record, false);
  member.signature = &arena_.New<Signature>(result, parameters);
  return *member.signature;
}

host::Class* Binder::FindClass(TypeBinding& type) {
  if (type.klass != nullptr || IsPointer(type.kind)) return type.klass;
  if (type.arguments.empty()) return type.klass = LookUpClass(*type.assembly, *type.record);
  std::vector<host::Class*> arguments;
  for (TypeBinding* argument : type.arguments) {
    arguments.push_back(FindClass(*argument));
    if (arguments.back() == nullptr) return nullptr;
  }
  const Statistics::Timer timer(statistics_, Phase::kBinding);
  if (IsArray(type.kind)) {
    CheckJaggedDepth(type);
    type.klass = host_.ArrayClass(arguments.front(), type.rank);
  } else if (FindClass(*type.definition) != nullptr) {
    type.klass = host::CloseClass(host_, type.definition->klass, arguments);
  }
  if (type.klass != nullptr) types_of_classes_[type.klass] = &type;
  return type.klass;
}

host::Class* Binder::ClassOf(TypeBinding& type) {
  if (host::Class* klass = FindClass(type)) return klass;
  if (IsPointer(type.kind)) Fail("an array cannot hold the pointer type ", NameOf(type));
  // Name the part that is missing.
  if (type.definition != nullptr) ClassOf(*type.definition);
  for (TypeBinding* argument : type.arguments) ClassOf(*argument);
  Fail(NameOf(type), " ", ExplainAbsence(host_, Has(*type.record, fb::TypeFlags::Stripped)));
}

bool Binder::IsVouchedFor(const TypeBinding& type) const {
  return type.arguments.empty() && !Has(*type.record, fb::TypeFlags::Stripped) &&
         HasMvid(type.assembly->loaded());
}

TypeBinding* Binder::TypeOf(host::Class* klass) {
  if (const auto known = types_of_classes_.find(klass); known != types_of_classes_.end()) {
    return known->second;
  }
  TypeBinding* type = nullptr;
  try {
    type = ParseTypeName(*this, host_.QualifiedName(klass));
  } catch (const MalformedTypeName&) {  // Compilers and obfuscators may use any name.
  }
  if (type != nullptr && FindClass(*type) != klass) type = nullptr;
  return types_of_classes_[klass] = type;
}

bool Binder::IsAssignable(host::Class* to, host::Class* from) {
  if (to == from) return true;
  if (const auto known = assignable_.find({to, from}); known != assignable_.end()) {
    return known->second;
  }
  const bool holds = host_.IsAssignable(to, from) && !IsArrayPun(to, from);
  return assignable_[{to, from}] = holds;
}

// Each runtime lets some arrays pass for others that C# would not: a uint[] for an int[], an int[]
// for an int?[], an int[*] for an IList<int>. Some of those corrupt memory.
bool Binder::IsArrayPun(host::Class* to, host::Class* from) {
  const auto known = types_of_classes_.find(to);
  TypeBinding* target = known == types_of_classes_.end() ? nullptr : known->second;
  if (target == nullptr || target->arguments.empty() ||
      !host_.IsAssignable(ClassOf(CoreType("System.Array")), from)) {
    return false;
  }
  TypeBinding* array = TypeOf(from);
  if (array == nullptr) return !IsReference(target->element().kind);
  const bool is_like_shaped = IsArray(target->kind)
                                  ? array->kind == target->kind && array->rank == target->rank
                                  : array->kind == TypeKind::Vector;
  TypeBinding& given = array->element();
  TypeBinding& wanted = target->element();
  const bool is_covariant = IsReference(given.kind) && IsReference(wanted.kind) &&
                            IsAssignable(ClassOf(wanted), ClassOf(given));
  return !is_like_shaped || (&given != &wanted && !is_covariant);
}

const host::Callee& Binder::OverrideOf(host::Method* method, host::Class* klass,
                                       host::Handle receiver) {
  if (const auto known = overrides_.find({method, klass}); known != overrides_.end()) {
    return known->second;
  }
  const Statistics::Timer timer(statistics_, Phase::kWiring);
  const host::Callee callee = host_.PrepareOverride(method, receiver);
  return overrides_.try_emplace({method, klass}, callee).first->second;
}

}  // namespace zmeta
