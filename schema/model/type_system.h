// Makes and owns the types and members of one set of plans.
#pragma once

#include <array>
#include <map>
#include <string_view>
#include <utility>

#include "schema/model/short_list.h"
#include "schema/model/signature.h"
#include "schema/model/tables.h"

namespace zmeta {

inline constexpr char kCoreLibrary[] = "mscorlib";

// Something for each of a type's or a method's generic arguments. The largest Func has 17.
template <typename T>
using TypeArguments = ShortList<T, 17>;

// What generic parameters stand for.
struct GenericContext {
  TypeList of_type{};
  TypeList of_method{};
};

// A subclass says where the plans come from: the runtime's is Binder, and the tools' is PlanFolder.
//
// Not thread-safe. A faulty plan throws PlanError. Anything else that cannot be done throws
// std::runtime_error, with a message for the script's author.
class TypeSystem {
 public:
  TypeSystem() = default;
  TypeSystem(const TypeSystem&) = delete;
  TypeSystem& operator=(const TypeSystem&) = delete;
  virtual ~TypeSystem() = default;

  Arena& arena() { return arena_; }
  // How many types have been made so far. Their ids lie below this.
  uint32_t type_count() const { return type_count_; }

  // Opens the plan on first use. Null if the set has none of that name.
  virtual Assembly* FindAssembly(std::string_view name) = 0;

  // What is not public. Only the xLua dialect sees any of it.

  // From now on the Internal types count as shown. Nothing may have been asked about them yet.
  void ShowInternalTypes() { shows_internal_types_ = true; }
  bool shows_internal_types() const { return shows_internal_types_; }
  // Whether scripts can name the type, and see its members.
  bool Shows(const fb::Type& type) const {
    return Has(type, fb::TypeFlags::Internal) ? shows_internal_types_
                                              : !Has(type, fb::TypeFlags::Hidden);
  }

  // The state of interiors.cc.
  struct Openings {
    explicit Openings(Arena& arena) : joined_overloads(arena) {}

    bool is_any = false;
    // By the type that is asked, and the group of an Interior that joins its public overloads.
    ArenaMap<std::pair<Type*, const fb::Group*>, Candidates> joined_overloads;
  };
  Openings& openings() { return openings_; }

  // Definitions.

  // The type at that index of the plan, which must not be a forwarder. It allocates nothing.
  Type& EnsureBinding(Assembly& assembly, uint32_t index);
  // Null if scripts know no such type. The second looks in every assembly, the core library first,
  // and prefers a public type.
  Type* FindType(Assembly& assembly, std::string_view full_name);
  Type* FindType(std::string_view full_name);
  // Also finds a type that is hidden from scripts.
  Type* FindEvenIfHidden(Assembly& assembly, std::string_view full_name);
  // The definition that a TypeRef names, whatever its generic arguments.
  Type& DefinitionOf(Assembly& assembly, const fb::TypeRef& ref) {
    return EnsureBinding(Dependency(assembly, ref.assembly()), ref.index());
  }
  // A type of the core library, hidden or not. The kind must be one that names a single type.
  Type& CoreType(std::string_view full_name);
  Type& CoreType(TypeKind kind);

  // Constructed types. Equal requests give the same Type.

  Type& Resolve(Assembly& assembly, uint32_t type_ref, const GenericContext& context);
  // For a TypeRef in the record of `type`, such as a base or an interface.
  Type& ResolveIn(const Type& type, uint32_t type_ref) {
    return Resolve(*type.assembly, type_ref, {type.arguments});
  }
  // The count of arguments is checked, but not the constraints.
  Type& Close(Type& definition, TypeList arguments);
  // A rank of 0 gives T[].
  Type& ArrayOf(Type& element, uint32_t rank);
  // A stand-in for a type that is not known, so that tools can look into generic definitions.
  // `name` must outlive it.
  Type& GenericParameter(TypeKind kind, const char* name);
  // A class that no plan shows. It has the members of System.Object, and each call makes another.
  Type& NewUnplannedClass(TypeKind kind);

  // Members.

  // One of the candidates of a Group of `type`.
  Member& MemberOf(Type& type, uint32_t member_ref);
  // All of them, in the plan's order, for a group of methods or constructors.
  Candidates CandidatesOf(Type& type, const fb::Group& group);
  // The member at that position among those that `owner` itself declares.
  Member& DeclaredMember(Type& owner, uint32_t position);
  Member& Close(Member& definition, TypeList arguments);
  // The member must not be open.
  const Signature& SignatureOf(Member& member) {
    return member.signature ? *member.signature : ResolveSignature(member);
  }

 protected:
  // The assembly that defines System.Object.
  virtual Assembly& CoreLibrary() = 0;
  // The assembly that `from.assembly(index)` names.
  virtual Assembly& OpenDependency(const Plan& from, uint32_t index) = 0;
  virtual Type* FindTypeInAnyAssembly(std::string_view full_name) = 0;

 private:
  Assembly& Dependency(Assembly& assembly, uint32_t index);
  Type& Resolve(Assembly& assembly, uint32_t type_ref, const GenericContext& context, int depth);
  Type& Construct(Type& shape, TypeKind kind, uint32_t rank, TypeList arguments);
  Member& AddMember(ArenaSet<Member>& set, uint32_t hash, const Member& member);
  const Signature& ResolveSignature(Member& member);

  Arena arena_;
  uint32_t type_count_ = 0;
  uint32_t member_count_ = 0;
  bool shows_internal_types_ = false;
  Openings openings_{arena_};
  std::array<Type*, static_cast<size_t>(TypeKind::Object) + 1> core_types_{};
  Type* array_shape_ = nullptr;  // System.Array.
  ArenaSet<Type> constructed_types_{arena_};
  std::map<std::pair<TypeKind, std::string_view>, Type*> generic_parameters_;
  ArenaSet<Member> members_{arena_};
  ArenaSet<Member> closed_methods_{arena_};
  ArenaMap<std::pair<Type*, const fb::Group*>, Candidates> overloads_{arena_};
};

}  // namespace zmeta
