#include "runtime/binding/relations.h"

#include <algorithm>

#include "runtime/error.h"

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

// Answers one question. With contravariance a question can lead back to itself, as whether
// `class C : IN<IN<C>>` is an IN<C> does, so the search is bounded and then answers no, as C# does.
class SubtypeSearch {
 public:
  explicit SubtypeSearch(Binder& binder) : binder_(binder) {}

  bool IsSubtype(TypeBinding& from, TypeBinding& to, int depth) {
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
    const std::vector<TypeBinding*> ancestors = FindAncestors(binder_, from, to.definition_name());
    return std::any_of(ancestors.begin(), ancestors.end(), [&](TypeBinding* ancestor) {
      return ancestor == &to || IsVariantOf(*ancestor, to, depth);
    });
  }

 private:
  static constexpr int kMaxSteps = 4096;

  // C# allows variance only among references. The runtime would also take an int[] for a uint[].
  bool Varies(TypeBinding& from, TypeBinding& to, int depth) {
    return &from == &to || (IsReference(from.kind) && IsSubtype(from, to, depth + 1));
  }

  bool IsVariantOf(TypeBinding& from, TypeBinding& to, int depth) {
    if (to.definition == nullptr || from.definition != to.definition) return false;
    for (size_t i = 0; i < to.arguments.size(); ++i) {
      TypeBinding& given = *from.arguments[i];
      TypeBinding& wanted = *to.arguments[i];
      const Variance variance = VarianceOf(to, i);
      const bool fits = variance == Variance::kOut  ? Varies(given, wanted, depth)
                        : variance == Variance::kIn ? Varies(wanted, given, depth)
                                                    : &given == &wanted;
      if (!fits) return false;
    }
    return true;
  }

  Binder& binder_;
  int steps_ = 0;
};

std::string FindUnmet(Binder& binder, AssemblyBinding& assembly,
                      const fb::GenericParameter& parameter, TypeBinding& argument,
                      const GenericContext& context) {
  const auto needs = [&](uint32_t attribute) { return (parameter.attributes() & attribute) != 0; };
  const bool is_value = IsValueType(argument.kind);
  if (needs(kNeedsReferenceType) && is_value) return "a reference type";
  if (needs(kNeedsValueType) && (!is_value || argument.kind == TypeKind::Nullable)) {
    return "a value type that is not nullable";
  }
  if (needs(kNeedsDefaultConstructor) && !is_value &&
      FindDefaultConstructor(binder, argument) == nullptr) {
    return "a type with a public parameterless constructor";
  }
  for (const uint32_t constraint : assembly.plan().list(parameter.constraints())) {
    TypeBinding& bound = binder.Resolve(assembly, constraint, context);
    if (!IsSubtype(binder, argument, bound)) return Concat("a ", NameOf(bound));
  }
  return {};
}

std::string FindBroken(Binder& binder, AssemblyBinding& assembly,
                       std::span<const fb::GenericParameter> parameters, TypeList arguments,
                       const GenericContext& context) {
  for (size_t i = 0; i < parameters.size(); ++i) {
    const std::string unmet = FindUnmet(binder, assembly, parameters[i], *arguments[i], context);
    if (unmet.empty()) continue;
    return Concat("the constraint on ", assembly.plan().string(parameters[i].name()), " needs ",
                  unmet, ", which ", NameOf(*arguments[i]), " is not");
  }
  return {};
}

}  // namespace

std::vector<TypeBinding*> FindAncestors(Binder& binder, TypeBinding& type,
                                        std::string_view definition_name) {
  if (type.kind == TypeKind::Vector && IsVectorInterface(definition_name)) {
    return {&binder.Close(binder.CoreType(definition_name), type.arguments)};
  }
  if (IsPointer(type.kind) || type.is_open()) return {};
  if (type.definition_name() == definition_name) {
    return {IsArray(type.kind) ? &binder.CoreType(definition_name) : &type};
  }
  std::vector<TypeBinding*> ancestors;
  const Plan& plan = type.plan();
  for (const uint32_t list : {type.record->lineage(), type.record->interfaces()}) {
    for (const uint32_t ref : plan.list(list)) {
      if (plan.string(plan.type_ref(ref).name()) != definition_name) continue;
      TypeBinding* ancestor = &binder.Resolve(*type.assembly, ref, {type.arguments});
      if (std::find(ancestors.begin(), ancestors.end(), ancestor) == ancestors.end()) {
        ancestors.push_back(ancestor);
      }
    }
  }
  return ancestors;
}

Variance VarianceOf(const TypeBinding& closed, size_t position) {
  const uint32_t attributes =
      closed.plan().generic_parameters(*closed.record)[position].attributes();
  if ((attributes & kCovariant) != 0) return Variance::kOut;
  return (attributes & kContravariant) != 0 ? Variance::kIn : Variance::kNone;
}

bool IsSubtype(Binder& binder, TypeBinding& from, TypeBinding& to) {
  return SubtypeSearch(binder).IsSubtype(from, to, 0);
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

bool HasStandardConversion(Binder& binder, TypeBinding& from, TypeBinding& to) {
  if (&Unlifted(to) != &to) return HasStandardConversion(binder, Unlifted(from), to.element());
  if (Widens(from.kind, to.kind)) return true;
  return IsSubtype(binder, IsReference(to.kind) ? Unlifted(from) : from, to);
}

std::string FindBrokenConstraint(Binder& binder, const MemberBinding& closed) {
  return FindBroken(binder, *closed.owner->assembly,
                    closed.plan().generic_parameters(*closed.record), closed.arguments,
                    {closed.owner->arguments, closed.arguments});
}

TypeBinding& CloseChecked(Binder& binder, TypeBinding& definition, TypeList arguments) {
  TypeBinding& closed = binder.Close(definition, arguments);
  const std::string broken =
      FindBroken(binder, *closed.assembly, closed.plan().generic_parameters(*closed.record),
                 arguments, {arguments});
  if (!broken.empty()) Fail(NameOf(closed), ": ", broken);
  return closed;
}

}  // namespace zmeta
