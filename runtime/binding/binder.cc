#include "runtime/binding/binder.h"

#include "platform/error.h"
#include "runtime/host/reflection.h"
#include "schema/model/type_name.h"

namespace zmeta {
namespace {

// IL2CPP's memory for such a class multiplies with each level: it takes 229 MB at eight.
void CheckJaggedDepth(const Type& array) {
  constexpr int kMaxJaggedDepth = 6;
  int depth = 0;
  for (const Type* type = &array; IsArray(type->kind); type = &type->element()) ++depth;
  if (depth > kMaxJaggedDepth) {
    Fail(NameOf(array), ": arrays of arrays may nest at most ", kMaxJaggedDepth, " deep");
  }
}

}  // namespace

Binder::Binder(PlanSet& plans, host::Host& host, Statistics& statistics)
    : plans_(plans),
      host_(host),
      statistics_(statistics),
      loader_(plans, host),
      assemblies_(plans.catalog().assembly_count()) {}

Assembly* Binder::FindAssembly(std::string_view name) {
  const uint32_t index = plans_.catalog().FindAssembly(name);
  return index == kAbsent ? nullptr : &Open(index);
}

void Binder::RefuseIfUnplanned(std::string_view name) const {
  if (policy_ != nullptr) return;  // Asking the host could load the assembly.
  // The host would take a name with one of these for a path or a display name, or cut it short.
  constexpr std::string_view kSpecial("/\\,\0", 4);
  if (name.empty() || name.find_first_of(kSpecial) != std::string_view::npos) return;
  if (host_.FindAssembly(std::string(name).c_str()) == nullptr) return;
  Fail("the assembly ", name, " has no plan. Make one with: zmeta build PATH/TO/", name, ".dll ",
       plans_.source().BuildOptions());
}

Assembly& Binder::Open(uint32_t catalog_index) {
  std::unique_ptr<LoadedAssembly>& assembly = assemblies_.at(catalog_index);
  if (assembly != nullptr) return *assembly;

  const Statistics::Timer timer(statistics_, Phase::kMapping);
  const Plan& plan = plans_.Open(catalog_index);
  const HostAssembly in_host = loader_.Load(plan, 0);
  // Inherited members were copied from the dependencies, so a change there outdates this plan too.
  for (uint32_t i = 1; i < plan.assemblies().size(); ++i) loader_.Load(plan, i);
  // Loading an assembly can run C# that calls back into Lua, so this plan may be open by now.
  if (assembly != nullptr) return *assembly;

  assembly = std::make_unique<LoadedAssembly>(plan, arena());
  assembly->in_host = in_host;
  return *assembly;
}

Assembly& Binder::OpenDependency(const Plan& from, uint32_t index) {
  return Open(plans_.catalog().FindAssembly(from.assembly_name(index)));
}

Assembly& Binder::CoreLibrary() {
  Assembly* core = FindAssembly(kCoreLibrary);
  if (core == nullptr) Fail(plans_.source().name(), " has no plan of ", kCoreLibrary);
  return *core;
}

host::Class* Binder::LookUpDefinition(const Type& type) {
  if (type.is(fb::TypeFlags::Stripped)) return nullptr;
  LoadedAssembly& assembly = LoadedAssembly::Of(type);
  const fb::Type& record = *type.record;
  // A game may load an assembly late, as it does for downloaded content.
  if (assembly.in_host.handle == nullptr) assembly.in_host = loader_.Load(assembly.plan(), 0);
  if (assembly.in_host.handle == nullptr) return nullptr;
  const Statistics::Timer timer(statistics_, Phase::kBinding);
  const Plan& plan = assembly.plan();
  host::ClassName name{plan.string(record.name_space()).data(), plan.string(record.name()).data(),
                       nullptr, assembly.in_host.is_renumbered ? 0 : record.token()};
  if (record.enclosing() != kAbsent) {
    int depth = 0;
    for (uint32_t outer = record.enclosing(); outer != kAbsent;
         outer = plan.type(outer).enclosing()) {
      if (++depth > kMaxTypeNesting) plan.file().FailAsInvalid("types are nested too deeply");
    }
    name.enclosing = FindClass(EnsureBinding(assembly, record.enclosing()));
    if (name.enclosing == nullptr) return nullptr;
  }
  host::Class* klass = host_.FindClass(assembly.in_host.handle, name);
  // A host with no MVID may hold another version of the type, which must not be read as this one.
  const bool planned_as_value = IsValueType(record.kind());
  return klass != nullptr && host_.IsValueType(klass) == planned_as_value ? klass : nullptr;
}

Type* Binder::FindTypeInAnyAssembly(std::string_view full_name) {
  Type* type = nullptr;
  plans_.catalog().FindAssemblyOfType(full_name, [&](uint32_t assembly) {
    Type* found = FindType(Open(assembly), full_name);
    const bool is_public = found != nullptr && !found->is(fb::TypeFlags::Internal);
    if (is_public || type == nullptr) type = found;
    return is_public;
  });
  return type;
}

std::vector<Type*> Binder::MarkedExtensionClasses() {
  std::vector<Type*> classes;
  for (const fb::TypeLocation& location : plans_.catalog().marked_extensions()) {
    classes.push_back(&EnsureBinding(Open(location.assembly()), location.index()));
  }
  return classes;
}

host::Class* Binder::FindClass(Type& type) {
  if (host::Class* klass = KnownClass(type)) return klass;
  if (IsPointer(type.kind)) return nullptr;
  const bool is_definition = type.arguments.empty();
  host::Class* klass = is_definition ? LookUpDefinition(type) : ConstructClass(type);
  if (klass == nullptr) return nullptr;
  // TypeOf must not reveal a hidden type just because a signature has mentioned it.
  if (!is_definition || Shows(*type.record)) types_of_classes_.Set(klass, &type);
  return classes_.Set(type, klass);
}

host::Class* Binder::ConstructClass(Type& type) {
  TypeArguments<host::Class*> arguments;
  for (Type* argument : type.arguments) {
    arguments.push_back(FindClass(*argument));
    if (arguments.back() == nullptr) return nullptr;
  }
  const Statistics::Timer timer(statistics_, Phase::kBinding);
  if (IsArray(type.kind)) {
    CheckJaggedDepth(type);
    return host_.ArrayClass(arguments.front(), type.rank);
  }
  host::Class* definition = FindClass(*type.definition);
  return definition ? host::CloseClass(host_, definition, arguments) : nullptr;
}

host::Class* Binder::ClassOf(Type& type) {
  if (host::Class* klass = FindClass(type)) return klass;
  if (IsPointer(type.kind)) Fail("an array cannot hold the pointer type ", NameOf(type));
  // If only a part of the type is missing, one of these throws with that part's name.
  if (type.definition != nullptr) ClassOf(*type.definition);
  for (Type* argument : type.arguments) ClassOf(*argument);
  Fail(NameOf(type), " ", ExplainAbsence(type.is(fb::TypeFlags::Stripped)));
}

bool Binder::IsCertainlyInHost(const Type& type) const {
  return type.arguments.empty() && !type.is(fb::TypeFlags::Stripped) &&
         LoadedAssembly::Of(type).in_host.has_known_mvid;
}

std::string_view Binder::ExplainAbsence(bool is_marked_as_stripped) const {
  if (!is_marked_as_stripped) return host_.ExplainAbsence();
  return "was stripped from the Player. To keep it, list it in a link.xml";
}

Type* Binder::TypeOf(host::Class* klass) {
  if (Type** known = types_of_classes_.Find(klass)) return *known;
  Type* type = nullptr;
  try {
    type = ParseTypeName(*this, host_.QualifiedName(klass));
  } catch (const MalformedTypeName&) {  // Compilers and obfuscators may use any name.
  }
  if (type != nullptr && FindClass(*type) != klass) type = nullptr;
  return types_of_classes_.Set(klass, type);
}

Type& Binder::NewStandIn(host::Class* klass, TypeKind kind) {
  Type& type = NewUnplannedClass(kind);
  classes_.Set(type, klass);
  return type;
}

bool Binder::IsAssignable(host::Class* to, host::Class* from) {
  if (to == from) return true;
  if (const bool* known = assignable_.Find({to, from})) return *known;
  const bool holds = host_.IsAssignable(to, from) && !IsUnsafeArrayCast(to, from);
  return assignable_.Set({to, from}, holds);
}

// Each runtime lets some arrays pass for others that C# would not: a uint[] for an int[], an int[]
// for an int?[], an int[*] for an IList<int>. Some of those corrupt memory.
bool Binder::IsUnsafeArrayCast(host::Class* to, host::Class* from) {
  Type** known = types_of_classes_.Find(to);
  Type* target = known ? *known : nullptr;
  if (target == nullptr || target->arguments.empty() ||
      !host_.IsAssignable(ClassOf(CoreType("System.Array")), from)) {
    return false;
  }
  Type* array = TypeOf(from);
  if (array == nullptr) return !IsReference(target->element().kind);
  const bool is_like_shaped = IsArray(target->kind)
                                  ? array->kind == target->kind && array->rank == target->rank
                                  : array->kind == TypeKind::Vector;
  Type& given = array->element();
  Type& wanted = target->element();
  const bool is_covariant = IsReference(given.kind) && IsReference(wanted.kind) &&
                            IsAssignable(ClassOf(wanted), ClassOf(given));
  return !is_like_shaped || (&given != &wanted && !is_covariant);
}

const host::Callee& Binder::OverrideOf(host::Method* method, host::Class* klass,
                                       host::Handle receiver) {
  if (const auto* known = overrides_.Find({method, klass})) return **known;
  const Statistics::Timer timer(statistics_, Phase::kWiring);
  return *overrides_.Set({method, klass},
                         &Keep({host_.PrepareOverride(method, receiver), nullptr, method, klass}));
}

const host::Callee& Binder::Keep(const PreparedCall& call) {
  auto& kept = arena().New<PreparedCall>(call);
  kept.earlier = std::exchange(newest_call, &kept);
  if (watcher != nullptr) watcher->Watch(kept);
  return kept.callee;
}

}  // namespace zmeta
