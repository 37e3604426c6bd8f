// Makes and owns the bindings of one state.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "runtime/binding/arena.h"
#include "runtime/binding/bindings.h"
#include "runtime/binding/pair_map.h"
#include "runtime/plan/plan_set.h"

namespace zmeta {

class UsageLog;

// What generic parameters stand for.
struct GenericContext {
  TypeList of_type{};
  TypeList of_method{};
};

// Not thread-safe. Whatever cannot be done throws, with a message for the script's author.
class Binder {
 public:
  // Throws if the Player has a stamp, and the plans are of another build.
  Binder(PlanSet& plans, host::Host& host, Statistics& statistics);
  ~Binder();

  host::Host& host() const { return host_; }
  Arena& arena() { return arena_; }
  Statistics& statistics() const { return statistics_; }

  PlanSet& plans() const { return plans_; }

  // From now on, writes each type table that is made and each member that is wired to a file.
  void RecordUsage(const std::string& path);
  void NoteUse(const TypeBinding& type) const;
  void NoteUse(const MemberBinding& member) const;

  // Assemblies.

  // Maps the plan on first use. Null if the catalog does not list it.
  AssemblyBinding* FindAssembly(std::string_view name);
  // Throws, saying how to make a plan, if the host has an assembly that the catalog lacks.
  void RefuseIfUnplanned(std::string_view name) const;

  // Definitions.

  // Allocates nothing, and does not ask the host. `index` must not be of a forwarder.
  TypeBinding& EnsureBinding(AssemblyBinding& assembly, uint32_t index);
  // Null if scripts know no such type. The second looks in every assembly, the core library first.
  TypeBinding* FindType(AssemblyBinding& assembly, std::string_view full_name);
  TypeBinding* FindType(std::string_view full_name);
  // The classes with extension methods that are marked [LuaCallCSharp] or [ReflectionUse].
  std::vector<TypeBinding*> MarkedExtensionClasses();
  // Types of the core library, even if they are hidden from scripts. The kind names one type.
  TypeBinding& CoreType(std::string_view full_name);
  TypeBinding& CoreType(TypeKind kind);

  // Constructed types. Equal requests give the same binding.

  TypeBinding& Resolve(AssemblyBinding& assembly, uint32_t type_ref, const GenericContext& context);
  // The count of arguments is checked, but not the constraints.
  TypeBinding& Close(TypeBinding& definition, TypeList arguments);
  // T[] for a rank of 0.
  TypeBinding& ArrayOf(TypeBinding& element, uint32_t rank);

  // Members.

  // One of the candidates of a Group of `type`.
  MemberBinding& MemberOf(TypeBinding& type, uint32_t member_ref);
  MemberBinding& Close(MemberBinding& definition, TypeList arguments);
  const Signature& SignatureOf(MemberBinding& member);
  // Before any signature is resolved: `out` parameters are to have no place among the arguments.
  void SkipOutParameters() { skips_outs_ = true; }
  bool TakesArgument(const fb::Parameter& parameter) const {
    return !skips_outs_ || !IsOut(parameter);
  }

  // The host's side.

  // The first is null, and the second throws, if the host lacks the type.
  host::Class* FindClass(TypeBinding& type);
  host::Class* ClassOf(TypeBinding& type);
  // Whether the host is known to have it without being asked, because the MVIDs matched.
  bool IsVouchedFor(const TypeBinding& type) const;
  // Null for a class that no plan shows, such as a private one.
  TypeBinding* TypeOf(host::Class* klass);
  bool IsAssignable(host::Class* to, host::Class* from);
  // What a virtual method is for the objects of one class.
  const host::Callee& OverrideOf(host::Method* method, host::Class* klass, host::Handle receiver);

 private:
  using Identity = std::vector<uintptr_t>;

  AssemblyBinding& Open(uint32_t catalog_index);
  host::Assembly* LoadUnchanged(const Plan& plan, uint32_t assembly);
  bool HasMvid(host::Assembly* loaded) const;
  AssemblyBinding& Dependency(AssemblyBinding& assembly, uint32_t index);
  AssemblyBinding& CoreLibrary();
  host::Class* LookUpClass(AssemblyBinding& assembly, const fb::Type& record);
  TypeBinding& Resolve(AssemblyBinding& assembly, uint32_t type_ref, const GenericContext& context,
                       int depth);
  bool IsArrayPun(host::Class* to, host::Class* from);
  TypeBinding& Intern(TypeBinding& shape, TypeKind kind, uint32_t rank, TypeList arguments);

  PlanSet& plans_;
  host::Host& host_;
  Statistics& statistics_;
  std::unique_ptr<UsageLog> usage_;
  Arena arena_;
  bool skips_outs_ = false;
  std::vector<std::unique_ptr<AssemblyBinding>> assemblies_;  // As in the catalog.
  std::vector<bool> is_stamped_;  // Likewise: whether the stamp confirms it.
  std::array<TypeBinding*, static_cast<size_t>(TypeKind::Object) + 1> core_types_{};
  std::map<Identity, TypeBinding> constructed_types_;
  PairMap<TypeBinding*, uint32_t, MemberBinding> members_;
  std::map<Identity, MemberBinding> closed_methods_;
  std::unordered_map<host::Class*, TypeBinding*> types_of_classes_;
  PairMap<host::Class*, host::Class*, bool> assignable_;
  PairMap<host::Method*, host::Class*, host::Callee> overrides_;
};

}  // namespace zmeta
