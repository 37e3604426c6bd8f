#include "schema/model/relations.h"

#include <array>

#include "platform/error.h"
#include "schema/model/members.h"

namespace zmeta {
namespace {

// ECMA-335's GenericParamAttributes.
constexpr uint32_t kCovariant = 0x01;
constexpr uint32_t kContravariant = 0x02;
constexpr uint32_t kNeedsReferenceType = 0x04;
constexpr uint32_t kNeedsValueType = 0x08;
constexpr uint32_t kNeedsDefaultConstructor = 0x10;

// Those that the runtime gives every T[].
constexpr std::array<std::string_view, 5> kVectorInterfaces = {
    "System.Collections.Generic.IEnumerable`1", "System.Collections.Generic.ICollection`1",
    "System.Collections.Generic.IList`1", "System.Collections.Generic.IReadOnlyCollection`1",
    "System.Collections.Generic.IReadOnlyList`1"};

bool IsVectorInterface(std::string_view definition_name) {
  return std::find(kVectorInterfaces.begin(), kVectorInterfaces.end(), definition_name) !=
         kVectorInterfaces.end();
}

// Answers one question of subtyping. With `in` parameters a question can lead back to itself: try
// asking whether `class C : IN<IN<C>>` is an IN<C>. So the search is bounded, and then answers no,
// as C# does.
class SubtypeSearch {
 public:
  explicit SubtypeSearch(TypeSystem& types) : types_(types) {}

  bool IsSubtype(Type& from, Type& to, int depth) {
    if (&from == &to) return true;
    if (IsPointer(from.kind) || !IsReference(to.kind)) return false;
    if (to.kind == TypeKind::Object) return true;
    if (depth > kMaxTypeNesting || ++steps_ > kMaxSteps) return false;
    if (IsArray(to.kind)) {
      return from.kind == to.kind && from.rank == to.rank &&
             Varies(from.element(), to.element(), depth);
    }
    // An array is covariant even in IList<T>, which itself is not.
    if (from.kind == TypeKind::Vector && IsVectorInterface(to.definition_name())) {
      return !to.is_open() && Varies(from.element(), to.element(), depth);
    }
    const Ancestors ancestors = FindAncestors(types_, from, to.definition_name());
    return std::any_of(ancestors.begin(), ancestors.end(), [&](Type* ancestor) {
      return ancestor == &to || IsVariantOf(*ancestor, to, depth);
    });
  }

 private:
  static constexpr int kMaxSteps = 4096;

  // C# allows variance only among references. The runtime would also take an int[] for a uint[].
  bool Varies(Type& from, Type& to, int depth) {
    return &from == &to || (IsReference(from.kind) && IsSubtype(from, to, depth + 1));
  }

  bool IsVariantOf(Type& from, Type& to, int depth) {
    if (to.definition == nullptr || from.definition != to.definition) return false;
    for (size_t i = 0; i < to.arguments.size(); ++i) {
      Type& given = *from.arguments[i];
      Type& wanted = *to.arguments[i];
      const Variance variance = VarianceOf(to, i);
      const bool fits = variance == Variance::kOut  ? Varies(given, wanted, depth)
                        : variance == Variance::kIn ? Varies(wanted, given, depth)
                                                    : &given == &wanted;
      if (!fits) return false;
    }
    return true;
  }

  TypeSystem& types_;
  int steps_ = 0;
};

std::string FindUnmet(TypeSystem& types, Assembly& assembly, const fb::GenericParameter& parameter,
                      Type& argument, const GenericContext& context) {
  const auto needs = [&](uint32_t attribute) { return (parameter.attributes() & attribute) != 0; };
  const bool is_value = IsValueType(argument.kind);
  if (needs(kNeedsReferenceType) && is_value) return "a reference type";
  if (needs(kNeedsValueType) && (!is_value || argument.kind == TypeKind::Nullable)) {
    return "a value type that is not nullable";
  }
  if (needs(kNeedsDefaultConstructor) && !is_value &&
      FindDefaultConstructor(types, argument) == nullptr) {
    return "a type with a public parameterless constructor";
  }
  for (const uint32_t constraint : assembly.plan().list(parameter.constraints())) {
    Type& bound = types.Resolve(assembly, constraint, context);
    if (!IsSubtype(types, argument, bound)) return Concat("a ", NameOf(bound));
  }
  return {};
}

std::string FindBroken(TypeSystem& types, Assembly& assembly,
                       std::span<const fb::GenericParameter> parameters, TypeList arguments,
                       const GenericContext& context) {
  for (size_t i = 0; i < parameters.size(); ++i) {
    const std::string unmet = FindUnmet(types, assembly, parameters[i], *arguments[i], context);
    if (unmet.empty()) continue;
    return Concat("the constraint on ", assembly.plan().string(parameters[i].name()), " needs ",
                  unmet, ", which ", NameOf(*arguments[i]), " is not");
  }
  return {};
}

}  // namespace

Type* BaseOf(TypeSystem& types, Type& type) {
  const auto bases = [](const Type& of) { return of.plan().list(of.record->lineage()); };
  if (type.kind == TypeKind::Interface || type.is_open() || bases(type).empty()) return nullptr;
  Type& base = types.ResolveIn(type, bases(type).back());
  // In a faulty plan the bases could form a ring, and a caller would climb it for ever.
  return bases(base).size() < bases(type).size() ? &base : nullptr;
}

Ancestors InterfacesOf(TypeSystem& types, Type& type) {
  Ancestors interfaces;
  if (type.kind == TypeKind::Vector) {
    for (const std::string_view name : kVectorInterfaces) {
      interfaces.push_back(FindOnlyAncestor(types, type, name));
    }
  }
  for (const uint32_t ref : type.plan().list(type.record->interfaces())) {
    interfaces.push_back(&types.ResolveIn(type, ref));
  }
  return interfaces;
}

Ancestors FindAncestors(TypeSystem& types, Type& type, std::string_view definition_name) {
  Ancestors ancestors;
  if (type.kind == TypeKind::Vector && IsVectorInterface(definition_name)) {
    ancestors.push_back(&types.Close(types.CoreType(definition_name), type.arguments));
    return ancestors;
  }
  if (IsPointer(type.kind) || type.is_open()) return ancestors;
  if (type.definition_name() == definition_name) {
    ancestors.push_back(IsArray(type.kind) ? &types.CoreType(definition_name) : &type);
    return ancestors;
  }
  const Plan& plan = type.plan();
  const fb::Interior* interior =
      types.shows_internal_types() ? plan.FindInterior(*type.record) : nullptr;
  for (const uint32_t list :
       {type.record->lineage(), type.record->interfaces(), interior ? interior->interfaces() : 0}) {
    for (const uint32_t ref : plan.list(list)) {
      if (plan.string(plan.type_ref(ref).name()) != definition_name) continue;
      Type* ancestor = &types.ResolveIn(type, ref);
      if (std::find(ancestors.begin(), ancestors.end(), ancestor) == ancestors.end()) {
        ancestors.push_back(ancestor);
      }
    }
  }
  return ancestors;
}

Type* FindOnlyAncestor(TypeSystem& types, Type& type, std::string_view definition_name) {
  const Ancestors ancestors = FindAncestors(types, type, definition_name);
  return ancestors.size() == 1 ? ancestors.front() : nullptr;
}

Type* FindSequenceElement(TypeSystem& types, Type& collection) {
  if (IsArray(collection.kind)) return &collection.element();
  Type* sequence = FindOnlyAncestor(types, collection, "System.Collections.Generic.IEnumerable`1");
  return sequence ? &sequence->element() : nullptr;
}

Variance VarianceOf(const Type& closed, size_t position) {
  const uint32_t attributes =
      closed.plan().generic_parameters(*closed.record)[position].attributes();
  if ((attributes & kCovariant) != 0) return Variance::kOut;
  return (attributes & kContravariant) != 0 ? Variance::kIn : Variance::kNone;
}

bool IsSubtype(TypeSystem& types, Type& from, Type& to) {
  return SubtypeSearch(types).IsSubtype(from, to, 0);
}

bool Widens(TypeKind from, TypeKind to) {
  if (from == TypeKind::Single) return to == TypeKind::Double;
  if (from < TypeKind::Char || from > TypeKind::UInt64) return false;
  if (to >= TypeKind::Single && to <= TypeKind::Decimal) return true;
  if (to > TypeKind::UInt64) return false;
  if (from == TypeKind::Char) return to >= TypeKind::UInt16;
  // The kinds are in order of size, the signed one of each size first.
  return to > from && (IsSigned(to) || !IsSigned(from));
}

bool HasStandardConversion(TypeSystem& types, Type& from, Type& to) {
  if (&Unlifted(to) != &to) return HasStandardConversion(types, Unlifted(from), to.element());
  if (Widens(from.kind, to.kind)) return true;
  return IsSubtype(types, IsReference(to.kind) ? Unlifted(from) : from, to);
}

bool Extends(TypeSystem& types, Member& method, Type& type) {
  if (!method.is(fb::MemberFlags::Extension) || method.record->parameter_count() == 0) return false;
  if (!method.is_open()) {
    return HasStandardConversion(types, type, *types.SignatureOf(method).parameters.front().type);
  }
  const Plan& plan = method.plan();
  const fb::TypeRef& self = plan.type_ref(plan.parameters(*method.record).front().type());
  if (self.kind() == TypeKind::MethodParameter) {
    return method.record->generic_arity() > 1 ||
           FindBrokenConstraint(types, types.Close(method, std::array{&type})).empty();
  }
  if (!NamesDefinition(self.kind())) return self.kind() == type.kind;
  return self.kind() == TypeKind::Object ||
         (self.kind() == TypeKind::Nullable && IsValueType(type.kind)) ||
         !FindAncestors(types, type, plan.string(self.name())).empty();
}

std::string FindBrokenConstraint(TypeSystem& types, const Member& closed) {
  return FindBroken(types, *closed.owner->assembly,
                    closed.plan().generic_parameters(*closed.record), closed.arguments,
                    {closed.owner->arguments, closed.arguments});
}

Type& CloseChecked(TypeSystem& types, Type& definition, TypeList arguments) {
  Type& closed = types.Close(definition, arguments);
  const std::string broken =
      FindBroken(types, *closed.assembly, closed.plan().generic_parameters(*closed.record),
                 arguments, {arguments});
  if (!broken.empty()) Fail(NameOf(closed), ": ", broken);
  return closed;
}

std::vector<Type*> ClassesToConstruct(std::span<const fb::GenericParameter> parameters,
                                      TypeList arguments) {
  std::vector<Type*> classes;
  for (size_t i = 0; i < parameters.size() && i < arguments.size(); ++i) {
    const bool is_constructed = (parameters[i].attributes() & kNeedsDefaultConstructor) != 0;
    if (is_constructed && IsReference(arguments[i]->kind)) classes.push_back(arguments[i]);
  }
  return classes;
}

}  // namespace zmeta
