// Plan's accessors check ranges and enum values, so reading a record is part of checking it. What
// this file adds is that records agree with each other.
#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "builder/tools/verify/verify.h"
#include "schema/extension_class_name.h"
#include "schema/traits.h"

namespace zmeta::tools {
namespace {

using fb::GroupKind;
using fb::MemberKind;
using fb::TypeFlags;

// How many generic parameters a place offers, or a TypeRef needs.
struct GenericCounts {
  uint64_t of_type = 0;
  uint64_t of_method = 0;
};

// What a TypeRef amounts to with all that it refers to.
struct Extent {
  void Enclose(const Extent& part) {
    needs.of_type = std::max(needs.of_type, part.needs.of_type);
    needs.of_method = std::max(needs.of_method, part.needs.of_method);
    nesting = std::max(nesting, part.nesting + 1);
  }

  GenericCounts needs;
  int nesting = 0;
};

// A type's record, and the plan that its indices belong to.
struct Definition {
  const Plan* plan;
  const fb::Type* type;
};

class PlanVerifier {
 public:
  PlanVerifier(PlanFolder& folder, const Plan& plan) : folder_(folder), plan_(plan) {}

  Findings Run() {
    plan_.file().CheckEveryBlock();
    Require(!plan_.assembly_name().empty(), "its assembly has no name");
    for (uint32_t i = 0; i < plan_.assemblies().size(); ++i) OpenDependency(i);
    for (uint32_t i = 0; i < plan_.type_ref_count(); ++i) CheckTypeRef(plan_.type_ref(i));
    for (const fb::Omission& omission : plan_.omissions()) {
      Require(!plan_.note(omission.subject()).empty() && !plan_.note(omission.reason()).empty(),
              "an omission is blank");
    }
    const auto interiors = plan_.interiors();
    for (size_t i = 0; i < interiors.size(); ++i) {
      Require(!Has(plan_.type(interiors[i].type()), TypeFlags::Forwarded) &&
                  (i == 0 || interiors[i - 1].type() < interiors[i].type()),
              "an interior is out of place");
    }
    for (uint32_t i = 0; i < plan_.type_count(); ++i) {
      std::string name = std::to_string(i);
      try {
        name = plan_.string(plan_.type(i).full_name());
        CheckType(i);
      } catch (const PlanError& error) {
        findings_.insert(std::string(error.what()) + " [type " + name + "]");
      }
    }
    return findings_;
  }

 private:
  void Require(bool holds, std::string_view otherwise) const {
    if (!holds) plan_.file().FailAsInvalid(otherwise);
  }

  void OpenDependency(uint32_t index) {
    plans_.push_back(nullptr);
    try {
      const Plan& dependency = folder_.PlanOfDependency(plan_, index);
      dependency.file().CheckEveryBlock();
      plans_.back() = &dependency;
    } catch (const PlanError& error) {
      findings_.insert(error.what());
    }
  }

  // Absent if the plan that has it is unusable, which is a finding already.
  std::optional<Definition> Resolve(const fb::TypeRef& ref) const {
    Require(NamesDefinition(ref.kind()), "a type has no definition");
    Require(ref.assembly() < plans_.size(), "a type reference's assembly is out of range");
    const Plan* plan = plans_[ref.assembly()];
    if (plan == nullptr) return std::nullopt;
    Require(ref.index() < plan->type_count(), "a type reference is out of range");
    return Definition{plan, &plan->type(ref.index())};
  }

  void CheckTypeRef(const fb::TypeRef& ref) {
    const auto arguments = plan_.list(ref.arguments());
    Extent extent;
    if (NamesDefinition(ref.kind())) {
      const std::string_view name = plan_.string(ref.name());
      if (const auto target = Resolve(ref)) {
        const fb::Type& type = *target->type;
        Require(!Has(type, TypeFlags::Forwarded) && type.kind() == ref.kind() &&
                    target->plan->string(type.full_name()) == name,
                "a reference to " + std::string(name) + " disagrees with its definition");
        Require(arguments.empty() || arguments.size() == type.generic_parameters().count(),
                "a reference to " + std::string(name) + " has the wrong number of arguments");
      }
      for (const uint32_t argument : arguments) extent.Enclose(extents_[argument]);
    } else {
      Require(arguments.empty(), "a type that is not generic has arguments");
      if (ref.kind() <= TypeKind::Pointer) extent.Enclose(extents_[ref.index()]);
      if (ref.kind() == TypeKind::TypeParameter) extent.needs.of_type = ref.index() + 1ULL;
      if (ref.kind() == TypeKind::MethodParameter) extent.needs.of_method = ref.index() + 1ULL;
    }
    Require(extent.nesting <= kMaxTypeNesting, "a type nests too deeply");
    extents_.push_back(extent);
  }

  const fb::TypeRef& CheckUse(uint32_t type_ref, GenericCounts offered) const {
    const fb::TypeRef& ref = plan_.type_ref(type_ref);
    const GenericCounts& needs = extents_[type_ref].needs;
    Require(needs.of_type <= offered.of_type && needs.of_method <= offered.of_method,
            "a generic parameter is unknown");
    if (NamesDefinition(ref.kind()) && ref.arguments() == 0) {
      const auto target = Resolve(ref);
      Require(!target || target->type->generic_parameters().count() == 0,
              "a generic type is used without arguments");
    }
    return ref;
  }

  void CheckType(uint32_t index) const {
    const fb::Type& type = plan_.type(index);
    const std::string_view full_name = plan_.string(type.full_name());
    Require(full_name.starts_with(plan_.string(type.name_space())) &&
                full_name.ends_with(plan_.string(type.name())),
            "a type's names disagree");
    const bool is_hidden = Has(type, TypeFlags::Hidden);
    const bool is_internal = Has(type, TypeFlags::Internal);
    Require((plan_.FindType(full_name) == index) == (!is_hidden || is_internal),
            "a type is not where its name leads");
    Require(is_hidden || !is_internal, "an internal type is not hidden");
    Require(!Has(type, TypeFlags::Enclosed) || type.enclosing() != kAbsent,
            "an enclosed type is not nested");
    const fb::TypeRef& self = plan_.type_ref(type.self());
    Require(self.kind() == type.kind() && self.arguments() == 0 &&
                (Has(type, TypeFlags::Forwarded) ? self.assembly() != 0
                                                 : self.assembly() == 0 && self.index() == index),
            "a type's reference to itself leads elsewhere");
    if (Has(type, TypeFlags::Forwarded)) return;

    const GenericCounts arity{type.generic_parameters().count(), 0};
    CheckGenericParameters(plan_.generic_parameters(type), arity);
    CheckAncestors(type, arity);
    if (type.marshal() != kAbsent) CheckMarshalRule(type.marshal());
    for (const uint32_t name : plan_.blacklisted_names(type)) plan_.string(name);
    for (const uint32_t name : plan_.extension_classes(type)) {
      const auto parts = ExtensionClassName::Split(plan_.string(name));
      Require(!parts.full_name.empty() && !parts.assembly.empty(),
              "an extension class lacks its name or its assembly");
    }
    for (uint32_t position = 0; position < type.members().count(); ++position) {
      CheckMember(plan_.member_index(type, position), arity);
    }
    CheckNames(type, type, /*are_public=*/true);
    if (const fb::Interior* interior = plan_.FindInterior(type)) {
      CheckInterfaces(interior->interfaces(), arity);
      CheckNames(type, *interior, /*are_public=*/false);
    }
    Require(plan_.traits(type, ~traits::kAliases) == plan_.ProbeTraits(type, ~traits::kAliases),
            "a type's traits disagree with its names");
  }

  void CheckAncestors(const fb::Type& type, GenericCounts arity) const {
    const bool is_interface = type.kind() == TypeKind::Interface;
    const auto lineage = plan_.list(type.lineage());
    Require(lineage.size() <= MemberRef::kMaxDepth, "a lineage is too long");
    for (size_t depth = 0; depth < lineage.size(); ++depth) {
      const fb::TypeRef& ref = CheckUse(lineage[depth], arity);
      Require((ref.kind() == TypeKind::Interface) == is_interface, "a base is of the wrong kind");
      if (const auto base = Resolve(ref)) {
        // Shorter at each step up, so that no walk up the bases can go round in circles.
        const size_t above = base->plan->list(base->type->lineage()).size();
        Require(is_interface ? above <= depth : above == depth, "a base is at the wrong depth");
      }
    }
    CheckInterfaces(type.interfaces(), arity);
  }

  void CheckInterfaces(uint32_t list, GenericCounts arity) const {
    for (const uint32_t ref : plan_.list(list)) {
      Require(CheckUse(ref, arity).kind() == TypeKind::Interface, "an interface is not one");
    }
  }

  void CheckGenericParameters(std::span<const fb::GenericParameter> parameters,
                              GenericCounts arity) const {
    Require(parameters.size() <= kMaxGenericArity, "there are too many generic parameters");
    for (const fb::GenericParameter& parameter : parameters) {
      plan_.string(parameter.name());
      for (const uint32_t ref : plan_.list(parameter.constraints())) CheckUse(ref, arity);
    }
  }

  void CheckMarshalRule(uint32_t index) const {
    for (const uint32_t name : plan_.list(plan_.marshal_rule(index).members())) plan_.string(name);
  }

  void CheckConstant(uint32_t index) const {
    constexpr size_t kDecimalSize = 16;
    const fb::Constant& constant = plan_.constant(index);
    if (constant.kind() < TypeKind::Decimal) return;
    const size_t size = plan_.bytes(constant).size();
    Require(constant.kind() != TypeKind::Decimal || size == kDecimalSize,
            "a decimal is not 16 bytes long");
  }

  void CheckMember(uint32_t index, GenericCounts arity) const {
    constexpr uint32_t kFieldTable = 0x04, kMethodDefTable = 0x06;
    const fb::Member& member = plan_.member(index);
    const bool is_field = member.kind() <= MemberKind::Constant;
    plan_.string(member.name());
    Require(member.token() >> 24 == (is_field ? kFieldTable : kMethodDefTable),
            "a member's kind and token disagree");
    Require(!is_field || (member.parameter_count() == 0 && member.generic_arity() == 0),
            "a field has parameters");
    arity.of_method = member.generic_arity();
    CheckGenericParameters(plan_.generic_parameters(member), arity);
    CheckUse(member.type(), arity);
    if (member.kind() == MemberKind::Constant) CheckConstant(member.detail());
    if (member.marshal() != 0) CheckMarshalRule(member.marshal() - 1);

    const auto parameters = plan_.parameters(member);
    for (uint32_t position = 0; position < parameters.size(); ++position) {
      const fb::Parameter& parameter = parameters[position];
      plan_.parameter_name(index, position);
      CheckUse(parameter.type(), arity);
      Require(Has(parameter, fb::ParameterFlags::ByRef) ||
                  !Has(parameter, fb::ParameterFlags::Out | fb::ParameterFlags::In),
              "an out or in parameter is not by reference");
      if (parameter.default_value() != kAbsent) CheckConstant(parameter.default_value());
      if (parameter.marshal() != 0) CheckMarshalRule(parameter.marshal() - 1);
    }
    if (Has(member, fb::MemberFlags::Variadic)) {
      Require(!parameters.empty() &&
                  plan_.type_ref(parameters.back().type()).kind() == TypeKind::Vector,
              "a params parameter is not an array");
    }
  }

  // The member and the plan that has it. Both are null if that plan is unusable.
  std::pair<const Plan*, const fb::Member*> Follow(const fb::Type& type, MemberRef ref) const {
    const auto lineage = plan_.list(type.lineage());
    Require(ref.depth <= lineage.size(), "a member reference is too deep");
    const auto owner =
        Resolve(plan_.type_ref(ref.depth < lineage.size() ? lineage[ref.depth] : type.self()));
    if (!owner) return {};
    Require(ref.position < owner->type->members().count(), "a member reference is out of range");
    return {owner->plan,
            &owner->plan->member(owner->plan->member_index(*owner->type, ref.position))};
  }

  // `names` is the type itself or its Interior.
  void CheckNames(const fb::Type& type, const auto& names, bool are_public) const {
    const auto check_access = [&](const fb::Group& group) {
      for (const uint32_t bits : plan_.candidates(group)) {
        const fb::Member* member =
            bits == kAbsent ? nullptr : Follow(type, MemberRef::Unpack(bits)).second;
        Require(member == nullptr || Has(*member, fb::MemberFlags::NonPublic) != are_public,
                are_public ? "a member that is not public is shown"
                           : "an interior has a public member");
      }
    };
    if (names.constructors() != kAbsent) {
      CheckConstructors(type, plan_.group(names.constructors()));
      check_access(plan_.group(names.constructors()));
    }
    for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
      plan_.ForEachGroup(names, scope, [&](const fb::Group& group) {
        const std::string_view name = plan_.string(group.name());
        Require(plan_.FindGroup(names, scope, name) == &group,
                std::string(name) + " is not where its name leads");
        CheckGroup(type, scope, group);
        check_access(group);
      });
    }
  }

  void CheckConstructors(const fb::Type& type, const fb::Group& group) const {
    plan_.string(group.name());
    for (const uint32_t bits : plan_.candidates(group)) {
      const MemberRef ref = MemberRef::Unpack(bits);
      Require(group.kind() == GroupKind::Methods &&
                  ref.depth == plan_.list(type.lineage()).size() &&
                  Follow(type, ref).second->kind() == MemberKind::Constructor,
              "a constructor is not one of its type's");
    }
  }

  void CheckGroup(const fb::Type& type, Scope scope, const fb::Group& group) const {
    const std::string_view name = plan_.string(group.name());
    const auto require = [&](bool holds, const char* otherwise) {
      if (!holds) plan_.file().FailAsInvalid(std::string(name) + " " + otherwise);
    };
    const auto candidates = plan_.candidates(group);
    const bool is_property = group.kind() == GroupKind::Property;
    require(candidates.front() != kAbsent || candidates.back() != kAbsent, "has no member");
    for (size_t i = 0; i < candidates.size(); ++i) {
      if (is_property && candidates[i] == kAbsent) continue;
      const MemberRef ref = MemberRef::Unpack(candidates[i]);
      if (!is_property && i > 0) {
        const MemberRef last = MemberRef::Unpack(candidates[i - 1]);
        require(last.depth == ref.depth ? last.position < ref.position : last.depth > ref.depth,
                "has its overloads out of order");
      }
      const auto [owner, member] = Follow(type, ref);
      if (member == nullptr) continue;
      require(Has(*member, fb::MemberFlags::Static) == (scope == Scope::kStatic),
              "is in the wrong scope");
      require(group.kind() == GroupKind::Field ? member->kind() <= MemberKind::Constant
                                               : member->kind() == MemberKind::Method,
              "has a member of the wrong kind");
      require(group.kind() != GroupKind::Methods || owner->string(member->name()) == name ||
                  plan_.traits(type, traits::kAliases) != 0,
              "is an alias in a type that is marked as having none");
      // The getter, at 0, takes nothing; the setter, at 1, takes the value.
      require(!is_property || member->parameter_count() == i, "has a misshapen accessor");
    }
  }

  PlanFolder& folder_;
  const Plan& plan_;
  // For each of the plan's assemblies; null if unusable.
  std::vector<const Plan*> plans_;
  // For each TypeRef.
  std::vector<Extent> extents_;
  Findings findings_;
};

}  // namespace

Findings VerifyPlan(PlanFolder& folder, const Plan& plan) {
  return PlanVerifier(folder, plan).Run();
}

}  // namespace zmeta::tools
