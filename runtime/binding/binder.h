// Joins the plans of one Lua state to its host: it opens each plan when a script first needs it,
// checks that the plan is of the loaded assembly, and finds the host's class for each type.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/binding/assembly_loader.h"
#include "runtime/binding/policy.h"
#include "runtime/binding/prepared_call.h"
#include "runtime/binding/usage_log.h"
#include "runtime/host/host.h"
#include "runtime/plan/plan_set.h"
#include "schema/model/type_system.h"

namespace zmeta {

// Every Assembly that a Binder gives out is one of these.
struct LoadedAssembly : Assembly {
  static LoadedAssembly& Of(const Type& type) {
    return static_cast<LoadedAssembly&>(*type.assembly);
  }
  LoadedAssembly(const Plan& plan, Arena& arena) : Assembly(plan), confirmed_constants(arena) {}

  HostAssembly in_host;
  // Unless that is of the same build, these are the constants that were compared with the host's,
  // and found equal.
  ArenaMap<const fb::Member*, bool> confirmed_constants;
};

class Binder final : public TypeSystem {
 public:
  // Throws if the Player has a stamp, and the plans are of another build.
  Binder(PlanSet& plans, host::Host& host, Statistics& statistics);

  host::Host& host() const { return host_; }
  Statistics& statistics() const { return statistics_; }
  PlanSet& plans() const { return plans_; }

  // From now on, NoteUse writes each type and member that it is given to that file.
  void RecordUsage(const std::string& path) { usage_ = std::make_unique<UsageLog>(path); }
  void NoteUse(const auto& type_or_member) const {
    if (usage_ != nullptr) usage_->Note(type_or_member);
  }

  // Null unless the state is a sandbox.
  const Policy* policy() const { return policy_; }
  void set_policy(const Policy& policy) { policy_ = &policy; }

  // Assemblies.

  Assembly* FindAssembly(std::string_view name) override;
  // Throws, saying how to make a plan, if the host has an assembly that the catalog lacks.
  void RefuseIfUnplanned(std::string_view name) const;
  // The classes with extension methods that are marked [LuaCallCSharp] or [ReflectionUse].
  std::vector<Type*> MarkedExtensionClasses();

  // From a type to the host's class.

  // Null unless one of the next two has found the class already.
  host::Class* KnownClass(const Type& type) const { return classes_.Find(type); }
  // The first is null, and the second throws, if the host lacks the type.
  host::Class* FindClass(Type& type);
  host::Class* ClassOf(Type& type);
  // Whether matching MVIDs show that the host has the type, so that it need not be asked yet. After
  // a linker that keeps MVIDs this can be wrong, and then the first use of a member says so.
  bool IsCertainlyInHost(const Type& type) const;
  // Ends a sentence that starts with the name of something that the host lacks.
  std::string_view ExplainAbsence(bool is_marked_as_stripped) const;

  // From the host's class to a type.

  // Null for a class that no plan shows, such as a closure's. The host is asked for the class's
  // name only if FindClass has not yet given out that class.
  Type* TypeOf(host::Class* klass);
  // A type for such a class. It has the members of System.Object.
  Type& NewStandIn(host::Class* klass, TypeKind kind);

  // These two remember the host's answers.

  bool IsAssignable(host::Class* to, host::Class* from);
  // The override of a virtual method that runs for the objects of one class.
  const host::Callee& OverrideOf(host::Method* method, host::Class* klass, host::Handle receiver);

  // Makes the call last as long as the Binder, and shows it to the watcher.
  const host::Callee& Keep(const PreparedCall& call);
  PreparedCall* newest_call = nullptr;
  CallWatcher* watcher = nullptr;  // Null unless the state is being profiled.

 private:
  Assembly& CoreLibrary() override;
  Assembly& OpenDependency(const Plan& from, uint32_t index) override;
  Type* FindTypeInAnyAssembly(std::string_view full_name) override;

  Assembly& Open(uint32_t catalog_index);
  host::Class* LookUpDefinition(const Type& type);
  host::Class* ConstructClass(Type& type);
  bool IsUnsafeArrayCast(host::Class* to, host::Class* from);

  PlanSet& plans_;
  host::Host& host_;
  Statistics& statistics_;
  std::unique_ptr<UsageLog> usage_;
  const Policy* policy_ = nullptr;

  AssemblyLoader loader_;
  std::vector<std::unique_ptr<LoadedAssembly>> assemblies_;  // In the catalog's order.

  SideTable<Type, host::Class> classes_;
  ArenaMap<host::Class*, Type*> types_of_classes_{arena()};
  ArenaMap<std::pair<host::Class*, host::Class*>, bool> assignable_{arena()};
  ArenaMap<std::pair<host::Method*, host::Class*>, const host::Callee*> overrides_{arena()};
};

}  // namespace zmeta
