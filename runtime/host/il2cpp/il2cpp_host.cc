// IL2CPP's collector, Boehm's, scans the C stack and never moves an object. So pinning is copying a
// pointer, and an address serves as an identity. For the web, see web_collector.h.
#include "runtime/host/il2cpp/il2cpp_host.h"

#include <algorithm>
#include <array>
#include <limits>

#include "platform/error.h"
#include "runtime/host/il2cpp/calls.h"
#include "runtime/host/il2cpp/delegates.h"
#include "runtime/host/il2cpp/layout.h"
#include "runtime/host/il2cpp/metadata.h"
#include "runtime/host/il2cpp/web_collector.h"
#include "runtime/host/reflection.h"

namespace zmeta::host {
namespace il2cpp {
namespace {

constexpr size_t kMaxRank = 32;
constexpr uint64_t kMaxLength = std::numeric_limits<int32_t>::max();

const Type* TypeAt(Method* method, int position) {
  const MethodInfo* info = InfoOf(method);
  return position == Host::kResult ? info->return_type : info->parameters[position];
}

Class* FindNestedClass(Class* enclosing, std::string_view name) {
  void* cursor = nullptr;
  while (Class* nested = api.class_get_nested_types(enclosing, &cursor)) {
    if (api.class_get_name(nested) == name) return nested;
  }
  return nullptr;
}

class Il2CppHost final : public Host {
 public:
  Assembly* FindAssembly(const char* name) override { return FindImage(name); }

  std::optional<Mvid> MvidOf(Assembly* /*assembly*/) override { return {}; }

  std::string_view ExplainAbsence() const override {
    return "is in the plans but not in this Player. Unity's managed code stripping removes what "
           "no C# code uses: preserve it in a link.xml, which `zmeta link-xml` can write. If "
           "it has changed instead, as in a hot update, ship the plans of the new assembly";
  }

  Class* FindClass(Assembly* assembly, const ClassName& name) override {
    return name.enclosing != nullptr ? FindNestedClass(name.enclosing, name.name)
                                     : api.class_from_name(assembly, name.name_space, name.name);
  }

  Class* FindCoreClass(const char* name_space, const char* name) override {
    return CoreClass(name_space, name);
  }

  Class* ArrayClass(Class* element, uint32_t rank) override {
    if (rank > kMaxRank) Fail("an array has at most ", kMaxRank, " dimensions");
    return api.bounded_array_class_get(element, std::max(rank, 1U), rank > 0);
  }

  std::string QualifiedName(Class* klass) override { return QualifiedNameOf(klass); }

  bool IsValueType(Class* klass) override { return api.class_is_valuetype(klass); }

  Class* BaseOf(Class* klass) override { return api.class_get_parent(klass); }

  Class* NextInterface(Class* klass, void** cursor) override {
    return api.class_get_interfaces(klass, cursor);
  }

  ValueLayout LayoutOf(Class* value_type) override {
    return ValueLayout{static_cast<uint32_t>(api.class_value_size(value_type, nullptr)),
                       api.class_has_references(value_type)};
  }

  bool IsAssignable(Class* to, Class* from) override {
    return to == from || api.class_is_assignable_from(to, from);
  }

  // Stripping renumbers tokens, and IL2CPP has no look-up by them.
  Method* GuessMethod(Class* klass, uint32_t /*token*/, uint32_t ordinal) override {
    void* cursor = nullptr;
    Method* method = NextMethod(klass, &cursor);
    for (; method != nullptr && ordinal > 0; --ordinal) method = NextMethod(klass, &cursor);
    return method;
  }

  Method* NextMethod(Class* klass, void** cursor) override {
    const auto& next = api.class_get_methods;  // Only its first step loads anything.
    return AsMethod(*cursor == nullptr ? next(klass, cursor) : next.bare(klass, cursor));
  }

  MethodSummary Summarize(Method* method) override {
    const MethodInfo* info = InfoOf(method);
    constexpr int kSealedClass = 0x100;
    const bool is_overridable =
        (info->flags & (MethodInfo::kVirtual | MethodInfo::kFinal)) == MethodInfo::kVirtual &&
        (api.class_get_flags(info->klass) & kSealedClass) == 0;
    return {info->name, info->parameter_count, info->is_static(),
            (info->traits & MethodInfo::kGenericDefinition) != 0, is_overridable};
  }

  TypeUse ParameterType(Method* method, int position) override {
    return UseOf(TypeAt(method, position));
  }

  std::string ParameterTypeName(Method* method, int position) override {
    return NameOf(TypeAt(method, position));
  }

  FieldSummary FindField(Class* klass, const char* name) override {
    Field* field = api.class_get_field_from_name(klass, name);
    if (field == nullptr || api.field_get_parent(field) != klass) return {};
    const bool is_static = IsStatic(field);
    return {field, UseOf(api.field_get_type(field)), is_static,
            is_static ? 0 : static_cast<uint32_t>(api.field_get_offset(field))};
  }

  Callee Prepare(Method* method) override { return PrepareCall(InfoOf(method)); }

  Callee PrepareOverride(Method* method, Handle receiver) override {
    Method* target = AsMethod(FindOverride(InfoOf(method), *receiver));
    if (Summarize(target).is_generic) target = CloseMethodLike(*this, target, method);
    return PrepareVirtualCall(InfoOf(target));
  }

  bool RunStaticConstructor(Class* klass, Object** exception) override {
    *exception = InitializeClass(klass);
    return *exception == nullptr;
  }

  // FindField has loaded all that these three need.
  void* StaticPlace(Field* field) override {
    constexpr int kLiteralField = 0x40;
    const auto offset = static_cast<int32_t>(api.field_get_offset(field));
    if (offset < 0 || (api.field_get_flags(field) & kLiteralField) != 0) return nullptr;
    return static_cast<char*>(api.class_get_static_field_data(api.field_get_parent(field))) +
           offset;
  }
  void ReadStatic(Field* field, void* value) override { api.field_static_get_value(field, value); }

  void WriteStatic(Field* field, const void* value) override {
    const bool is_address = StorageOf(api.field_get_type(field)) == Storage::kAddress;
    api.field_static_set_value(field, is_address ? Load<void*>(value) : const_cast<void*>(value));
  }

  void NewObject(Class* klass, Object** result) override {
    const FinalizersHeld held{};
#ifdef __EMSCRIPTEN__
    // Allocating would swallow the static constructor's exception, which is thrown only once here.
    if (Object* exception = InitializeClass(klass)) FailWith(exception);
#endif
    *result = Allocate(klass);
  }

  void NewBox(Class* value_type, const void* value, Object** result) override {
    *result = api.value_box(value_type, const_cast<void*>(value));
  }

  void NewString(std::u16string_view text, Object** result) override {
    if (text.size() > kMaxLength / sizeof(char16_t)) Fail("the string is too long for C#");
    *result = api.string_new_utf16(text.data(), static_cast<int32_t>(text.size()));
  }

  void NewArray(Class* array_class, std::span<const Dimension> dimensions,
                Object** result) override {
    std::array<uintptr_t, kMaxRank> lengths;
    std::array<uintptr_t, kMaxRank> lower_bounds;
    uint64_t total = 1;  // IL2CPP lets this product wrap.
    for (size_t i = 0; i < dimensions.size(); ++i) {
      lengths.at(i) = dimensions[i].length;
      lower_bounds.at(i) = static_cast<uintptr_t>(dimensions[i].lower_bound);
      total = std::min(total * dimensions[i].length, kMaxLength + 1);
    }
    if (total > kMaxLength) Fail("an array has at most ", kMaxLength, " elements");
    *result = api.array_new_full(array_class, lengths.data(), lower_bounds.data());
  }

  Class* CallbackTargetClass(Class* /*delegate_class*/) override { return CallbackIdClass(); }

  void NewDelegate(Class* delegate_class, Handle target, const SizeQuery& is_sized,
                   Object** result) override {
    const FinalizersHeld held{};
    *result = NewCallbackDelegate(delegate_class, *target, is_sized);
  }

  Dimension DimensionOf(Handle array, uint32_t index) override {
    struct Bounds {
      uintptr_t length;
      int32_t lower_bound;
    };
    const auto* bounds = static_cast<const Bounds*>(ArrayBounds(*array));
    if (bounds == nullptr) return {0, ArrayLength(*array)};
    return {bounds[index].lower_bound, static_cast<uint32_t>(bounds[index].length)};
  }

  Class* ClassOfObject(Object* pinned) override { return Load<Class*>(pinned); }

  Identity Identify(Handle object, Object** pinned) override {
    *pinned = *object;
    if (*pinned == nullptr) return {};
    // Fibonacci hashing: all of the upper half depends on the bits in which addresses differ.
    const uint64_t mixed = reinterpret_cast<uintptr_t>(*pinned) * uint64_t{0x9E3779B97F4A7C15};
    return {ClassOfObject(*pinned), static_cast<uint32_t>(mixed >> 32)};
  }

  void StoreReference(Object** place, Handle value) override {
    api.gc_wbarrier_set_field(nullptr, place, *value);
  }

  // The only exported barrier is for one word, so each that may be a reference is stored again.
  // LayoutOf has loaded the class.
  void StoreStruct(void* place, const void* value, Class* klass) override {
    const auto size = static_cast<size_t>(api.class_value_size.bare(klass, nullptr));
    std::memmove(place, value, size);
    if (!api.class_has_references.bare(klass)) return;
    for (void*& word : std::span(static_cast<void**>(place), size / sizeof(void*))) {
      api.gc_wbarrier_set_field(nullptr, &word, word);
    }
  }

  Root NewRoot(Handle object, RootKind kind) override {
    if (kind == RootKind::kWeakUntilFreed) return 0;
    return kind == RootKind::kPinned
               ? api.gchandle_new(*object, /*pinned=*/true)
               : api.gchandle_new_weakref(*object, /*track_resurrection=*/false);
  }

  void ReadRoot(Root root, Object** result) override { *result = api.gchandle_get_target(root); }

  void FreeRoot(Root root) override { api.gchandle_free(root); }

  size_t HeapSize() override { return static_cast<size_t>(api.gc_get_used_size()); }

#ifdef __EMSCRIPTEN__
  void CollectGarbage() override { collector_.CollectGarbage(); }
  void StartCollection() override { collector_.StartCollection(); }
  bool ContinueCollection() override { return collector_.ContinueCollection(); }
  bool RunBetweenFrames(const std::function<void()>& task) override {
    collector_.RunBetweenFrames(task);
    return true;
  }
#else
  void CollectGarbage() override { api.gc_collect(/*generation=*/0); }  // There is only one.

  void StartCollection() override {
    api.gc_is_incremental() ? api.gc_start_incremental_collection() : CollectGarbage();
  }

  bool ContinueCollection() override {
    return api.gc_is_incremental() && api.gc_collect_a_little() != 0;
  }
#endif

  Class* FindOwnClass(const char* name) override { return ZLuaClass(name); }

  Field* FindRootsField() override {
    Class* klass = FindOwnClass("LuaRoots");
    return klass == nullptr ? nullptr : FindField(klass, "first").field;
  }

  void TypeObject(Class* klass, Object** result) override {
    *result = api.type_get_object(api.class_get_type(klass));
  }

  Class* ClassOfTypeObject(Handle runtime_type) override {
    return api.class_from_system_type(*runtime_type);
  }

  Class* ClassOfTypeHandle(void* handle) override {
    return api.class_from_type(static_cast<const Type*>(handle));
  }

  void MethodObject(Method* method, Object** result) override {
    *result = api.method_get_object(InfoOf(method), nullptr);
  }

  Method* MethodOfObject(Handle runtime_method) override {
    return AsMethod(api.method_get_from_reflection(*runtime_method));
  }

#ifdef __EMSCRIPTEN__
 private:
  WebCollector collector_;
#endif
};

}  // namespace
}  // namespace il2cpp

std::unique_ptr<Host> NewIl2CppHost(const Library& library) {
  il2cpp::LoadApi(library);
  if (il2cpp::api.get_corlib() == nullptr) Fail("IL2CPP has not been started");
  if (il2cpp::api.thread_current() == nullptr) Fail("IL2CPP does not know this thread");
  il2cpp::CurrentLayout();  // Refuses one that is unknown.
  return std::make_unique<il2cpp::Il2CppHost>();
}

}  // namespace zmeta::host
