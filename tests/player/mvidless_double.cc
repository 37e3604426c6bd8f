// A test double for an IL2CPP Player: Mono, made to keep no MVIDs and to find classes by name.
//   mvidless_double zlua|xlua PLANS SCRIPT ASSEMBLY_FOLDER...
#include <cstdio>
#include <exception>
#include <lua.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "platform/error.h"
#include "runtime/host/mono/mono_host.h"
#include "runtime/lua/runtime.h"

namespace zmeta::host {
namespace {

class MvidlessHost final : public Host {
 public:
  explicit MvidlessHost(std::unique_ptr<Host> mono) : mono_(std::move(mono)) {
    pins_in_region_ = true;
  }

  std::optional<Mvid> MvidOf(Assembly* /*assembly*/) override { return {}; }

  Class* FindClass(Assembly* assembly, const ClassName& name) override {
    return mono_->FindClass(assembly, {name.name_space, name.name, name.enclosing, /*token=*/0});
  }

  // All else is Mono's.
  Assembly* FindAssembly(const char* name) override { return mono_->FindAssembly(name); }
  std::string_view ExplainAbsence() const override { return mono_->ExplainAbsence(); }
  Class* FindCoreClass(const char* name_space, const char* name) override {
    return mono_->FindCoreClass(name_space, name);
  }
  Class* ArrayClass(Class* element, uint32_t rank) override {
    return mono_->ArrayClass(element, rank);
  }
  std::string QualifiedName(Class* klass) override { return mono_->QualifiedName(klass); }
  bool IsValueType(Class* klass) override { return mono_->IsValueType(klass); }
  Class* BaseOf(Class* klass) override { return mono_->BaseOf(klass); }
  Class* NextInterface(Class* klass, void** cursor) override {
    return mono_->NextInterface(klass, cursor);
  }
  ValueLayout LayoutOf(Class* value_type) override { return mono_->LayoutOf(value_type); }
  bool IsAssignable(Class* to, Class* from) override { return mono_->IsAssignable(to, from); }
  Method* GuessMethod(Class* klass, uint32_t token, uint32_t ordinal) override {
    return mono_->GuessMethod(klass, token, ordinal);
  }
  Method* NextMethod(Class* klass, void** cursor) override {
    return mono_->NextMethod(klass, cursor);
  }
  MethodSummary Summarize(Method* method) override { return mono_->Summarize(method); }
  TypeUse ParameterType(Method* method, int position) override {
    return mono_->ParameterType(method, position);
  }
  std::string ParameterTypeName(Method* method, int position) override {
    return mono_->ParameterTypeName(method, position);
  }
  FieldSummary FindField(Class* klass, const char* name) override {
    return mono_->FindField(klass, name);
  }
  Field* FindRootsField() override { return mono_->FindRootsField(); }
  Callee Prepare(Method* method) override { return mono_->Prepare(method); }
  Callee PrepareOverride(Method* method, Handle receiver) override {
    return mono_->PrepareOverride(method, receiver);
  }
  bool RunStaticConstructor(Class* klass, Object** exception) override {
    return mono_->RunStaticConstructor(klass, exception);
  }
  void ReadStatic(Field* field, void* value) override { mono_->ReadStatic(field, value); }
  void WriteStatic(Field* field, const void* value) override { mono_->WriteStatic(field, value); }
  void NewObject(Class* klass, Object** result) override { mono_->NewObject(klass, result); }
  void NewString(std::u16string_view text, Object** result) override {
    mono_->NewString(text, result);
  }
  void NewArray(Class* array_class, std::span<const Dimension> dimensions,
                Object** result) override {
    mono_->NewArray(array_class, dimensions, result);
  }
  Class* CallbackTargetClass(Class* delegate_class) override {
    return mono_->CallbackTargetClass(delegate_class);
  }
  void NewDelegate(Class* delegate_class, Handle target, const SizeQuery& is_sized,
                   Object** result) override {
    mono_->NewDelegate(delegate_class, target, is_sized, result);
  }
  Dimension DimensionOf(Handle array, uint32_t index) override {
    return mono_->DimensionOf(array, index);
  }
  Class* ClassOfObject(Object* pinned) override { return mono_->ClassOfObject(pinned); }
  Class* ClassOfTypeHandle(void* handle) override { return mono_->ClassOfTypeHandle(handle); }
  void* StaticPlace(Field* field) override { return mono_->StaticPlace(field); }
  void NewBox(Class* value_type, const void* value, Object** result) override {
    mono_->NewBox(value_type, value, result);
  }
  void PinInRegion(Handle object, Object** pinned) override { mono_->Pin(object, pinned); }
  Identity Identify(Handle object, Object** pinned) override {
    return mono_->Identify(object, pinned);
  }
  void StoreReference(Object** place, Handle value) override {
    mono_->StoreReference(place, value);
  }
  void StoreStruct(void* place, const void* value, Class* klass) override {
    mono_->StoreStruct(place, value, klass);
  }
  Root NewRoot(Handle object, RootKind kind) override { return mono_->NewRoot(object, kind); }
  void ReadRoot(Root root, Object** result) override { mono_->ReadRoot(root, result); }
  void FreeRoot(Root root) override { mono_->FreeRoot(root); }
  size_t HeapSize() override { return mono_->HeapSize(); }
  void CollectGarbage() override { mono_->CollectGarbage(); }
  void StartCollection() override { mono_->StartCollection(); }
  bool ContinueCollection() override { return mono_->ContinueCollection(); }
  Class* FindOwnClass(const char* name) override { return mono_->FindOwnClass(name); }
  void TypeObject(Class* klass, Object** result) override { mono_->TypeObject(klass, result); }
  Class* ClassOfTypeObject(Handle runtime_type) override {
    return mono_->ClassOfTypeObject(runtime_type);
  }
  void MethodObject(Method* method, Object** result) override {
    mono_->MethodObject(method, result);
  }
  Method* MethodOfObject(Handle runtime_method) override {
    return mono_->MethodOfObject(runtime_method);
  }

 private:
  std::unique_ptr<Host> mono_;
};

void Run(const std::vector<std::string>& arguments) {
  enum Argument { kDialect, kPlans, kScript, kFirstFolder };
  if (arguments.size() < kFirstFolder) Fail("too few arguments");
  MvidlessHost host(NewMonoHost(StartMono({arguments.begin() + kFirstFolder, arguments.end()})));
  Statistics statistics(/*timed=*/false);
  PlanSet plans(PlanSource::OfFolder(arguments[kPlans], /*copies=*/false), statistics);
  Binder binder(plans, host, statistics);
  lua::Runtime runtime(binder,
                       arguments[kDialect] == "xlua" ? DialectName::kXLua : DialectName::kZLua);
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  lua_State* L = state.get();
  luaL_openlibs(L);
  runtime.Install(L);
  if (luaL_dofile(L, arguments[kScript].c_str())) Fail(luaL_tolstring(L, lua_gettop(L), nullptr));
}

}  // namespace
}  // namespace zmeta::host

int main(int argc, char** argv) {
  try {
    zmeta::host::Run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
