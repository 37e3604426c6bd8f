// The Binder's part that opens plans and binds the types that they define.
#include <algorithm>
#include <cctype>

#include "runtime/binding/binder.h"
#include "runtime/binding/player_stamp.h"
#include "runtime/binding/usage_log.h"
#include "runtime/error.h"

namespace zmeta {
namespace {

bool EqualIgnoringCase(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  });
}

}  // namespace

Binder::Binder(PlanSet& plans, host::Host& host, Statistics& statistics)
    : plans_(plans),
      host_(host),
      statistics_(statistics),
      assemblies_(plans.catalog().assembly_count()),
      is_stamped_(CheckAgainstStamp(plans, host)) {}

Binder::~Binder() = default;

void Binder::RecordUsage(const std::string& path) { usage_ = std::make_unique<UsageLog>(path); }

void Binder::NoteUse(const TypeBinding& type) const {
  if (usage_ != nullptr) usage_->Note(type);
}

void Binder::NoteUse(const MemberBinding& member) const {
  if (usage_ != nullptr) usage_->Note(member);
}

AssemblyBinding* Binder::FindAssembly(std::string_view name) {
  const uint32_t index = plans_.catalog().FindAssembly(name);
  return index == kAbsent ? nullptr : &Open(index);
}

void Binder::RefuseIfUnplanned(std::string_view name) const {
  // The host would read these as a path, a display name or the name's end.
  constexpr std::string_view kSpecial("/\\,\0", 4);
  if (name.empty() || name.find_first_of(kSpecial) != std::string_view::npos) return;
  if (host_.FindAssembly(std::string(name).c_str()) == nullptr) return;
  Fail("the assembly ", name, " has no plan. Make one with: zmeta build PATH/TO/", name, ".dll ",
       plans_.source().BuildOptions());
}

AssemblyBinding& Binder::Open(uint32_t catalog_index) {
  std::unique_ptr<AssemblyBinding>& binding = assemblies_.at(catalog_index);
  if (binding == nullptr) {
    const Statistics::Timer timer(statistics_, Phase::kMapping);
    const Plan& plan = plans_.Open(catalog_index);
    host::Assembly* loaded = LoadUnchanged(plan, 0);
    // Inherited members were copied from the dependencies, so a change there outdates this too.
    for (uint32_t i = 1; i < plan.assemblies().size(); ++i) LoadUnchanged(plan, i);
    // Loading an assembly can run C# that calls back into Lua, so this plan may be open by now.
    if (binding != nullptr) return *binding;
    binding = std::make_unique<AssemblyBinding>(plan, loaded);
    binding->is_same_build_ = is_stamped_[catalog_index] || HasMvid(loaded);
  }
  return *binding;
}

host::Assembly* Binder::LoadUnchanged(const Plan& plan, uint32_t assembly) {
  const std::string_view name = plan.assembly_name(assembly);
  host::Assembly* loaded = host_.FindAssembly(name.data());
  const std::string_view mvid = loaded ? host_.MvidOf(loaded) : "";
  const std::string planned = ToString(plan.assembly(assembly).mvid());
  if (!mvid.empty() && !EqualIgnoringCase(mvid, planned)) {
    Fail(plan.file().name(), " is stale: it was made for another build of ", name, " (MVID ",
         planned, ", but the loaded one has ", mvid, "). Run `zmeta build` again");
  }
  return loaded;
}

bool Binder::HasMvid(host::Assembly* loaded) const {
  return loaded != nullptr && !host_.MvidOf(loaded).empty();
}

AssemblyBinding& Binder::Dependency(AssemblyBinding& assembly, uint32_t index) {
  if (index == 0) return assembly;
  const std::string_view name = assembly.plan().assembly_name(index);  // Checks the index.
  AssemblyBinding*& dependency = assembly.dependencies_[index];
  if (dependency == nullptr) dependency = &Open(plans_.catalog().FindAssembly(name));
  return *dependency;
}

AssemblyBinding& Binder::CoreLibrary() {
  AssemblyBinding* core = FindAssembly(kCoreLibrary);
  if (core == nullptr) Fail(plans_.source().name(), " has no plan of ", kCoreLibrary);
  return *core;
}

TypeBinding& Binder::EnsureBinding(AssemblyBinding& assembly, uint32_t index) {
  const fb::Type& record = assembly.plan().type(index);
  TypeBinding*& binding = assembly.types_[index];
  if (binding != nullptr) return *binding;

  if (Has(record, fb::TypeFlags::Forwarded)) {
    assembly.plan().file().FailAsInvalid("a forwarder is used as a definition");
  }
  binding = new (assembly.unused_++)
      TypeBinding{.assembly = &assembly, .record = &record, .kind = record.kind()};
  ++statistics_.types_bound;
  return *binding;
}

host::Class* Binder::LookUpClass(AssemblyBinding& assembly, const fb::Type& record) {
  if (Has(record, fb::TypeFlags::Stripped)) return nullptr;
  // A game may load an assembly late, as for downloaded content.
  if (assembly.loaded_ == nullptr) {
    assembly.loaded_ = LoadUnchanged(assembly.plan(), 0);
    if (HasMvid(assembly.loaded_)) assembly.is_same_build_ = true;
  }
  if (assembly.loaded_ == nullptr) return nullptr;
  const Statistics::Timer timer(statistics_, Phase::kBinding);
  const Plan& plan = assembly.plan();
  host::ClassName name{plan.string(record.name_space()).data(), plan.string(record.name()).data(),
                       nullptr, record.token()};
  if (record.enclosing() != kAbsent) {
    int depth = 0;
    for (uint32_t outer = record.enclosing(); outer != kAbsent;
         outer = plan.type(outer).enclosing()) {
      if (++depth > kMaxTypeNesting) plan.file().FailAsInvalid("types are nested too deeply");
    }
    name.enclosing = FindClass(EnsureBinding(assembly, record.enclosing()));
    if (name.enclosing == nullptr) return nullptr;
  }
  host::Class* klass = host_.FindClass(assembly.loaded(), name);
  // A host with no MVID may hold another version of the type, which must not be read as this one.
  const bool planned_as_value = IsValueType(record.kind());
  return klass != nullptr && host_.IsValueType(klass) == planned_as_value ? klass : nullptr;
}

TypeBinding* Binder::FindType(AssemblyBinding& assembly, std::string_view full_name) {
  const uint32_t index = assembly.plan().FindType(full_name);
  if (index == kAbsent) return nullptr;
  const fb::Type& record = assembly.plan().type(index);
  if (Has(record, fb::TypeFlags::Forwarded)) return &Resolve(assembly, record.self(), {});
  return &EnsureBinding(assembly, index);
}

TypeBinding* Binder::FindType(std::string_view full_name) {
  TypeBinding* type = FindType(CoreLibrary(), full_name);
  if (type != nullptr) return type;
  plans_.catalog().FindAssemblyOfType(full_name, [&](uint32_t assembly) {
    type = FindType(Open(assembly), full_name);
    return type != nullptr;
  });
  return type;
}

std::vector<TypeBinding*> Binder::MarkedExtensionClasses() {
  std::vector<TypeBinding*> classes;
  for (const fb::TypeLocation& location : plans_.catalog().marked_extensions()) {
    classes.push_back(&EnsureBinding(Open(location.assembly()), location.index()));
  }
  return classes;
}

TypeBinding& Binder::CoreType(std::string_view full_name) {
  AssemblyBinding& core = CoreLibrary();
  if (TypeBinding* type = FindType(core, full_name)) return *type;
  const Plan& plan = core.plan();
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    if (plan.string(plan.type(i).full_name()) == full_name) return EnsureBinding(core, i);
  }
  Fail(plan.file().name(), " lacks ", full_name);
}

TypeBinding& Binder::CoreType(TypeKind kind) {
  TypeBinding*& type = core_types_.at(static_cast<size_t>(kind));
  if (type == nullptr) type = &CoreType(Concat("System.", fb::EnumNameTypeKind(kind)));
  return *type;
}

}  // namespace zmeta
