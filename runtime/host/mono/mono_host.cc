#include "runtime/host/mono/mono_host.h"

#include <mono/metadata/attrdefs.h>
#include <mono/metadata/row-indexes.h>
#include <mono/metadata/tokentype.h>

#include <array>
#include <cstring>

#include "platform/error.h"
#include "runtime/host/mono/calls.h"
#include "runtime/host/mono/metadata.h"
#include "runtime/host/reflection.h"

namespace zmeta::host {
namespace mono {
namespace {

constexpr size_t kMaxRank = 32;

bool HasRow(MonoImage* image, uint32_t token, int table) {
  const auto row = static_cast<int>(mono_metadata_token_index(token));
  return static_cast<int>(mono_metadata_token_table(token)) == table && row >= 1 &&
         row <= api.image_get_table_rows(image, table);
}

// Null if there is no such row, or if its class cannot be loaded.
MonoClass* ClassAt(MonoImage* image, uint32_t token) {
  if (!HasRow(image, token, MONO_TABLE_TYPEDEF)) return nullptr;
  MonoError error;
  api.error_init(&error);
  MonoClass* klass = api.class_get_checked(image, token, &error);
  api.error_cleanup(&error);
  return klass;
}

// The simple name is not enough: after a linker, the token of `A.Item` may be that of `B.Item`.
bool HasName(MonoClass* klass, const ClassName& name) {
  return std::strcmp(api.class_get_name(klass), name.name) == 0 &&
         api.class_get_nesting_type(klass) == ToMono(name.enclosing) &&
         (name.enclosing != nullptr ||
          std::strcmp(api.class_get_namespace(klass), name.name_space) == 0);
}

MonoClass* FindClassByName(MonoImage* image, const ClassName& name) {
  if (name.enclosing == nullptr) return api.class_from_name(image, name.name_space, name.name);
  void* cursor = nullptr;
  while (MonoClass* nested = api.class_get_nested_types(ToMono(name.enclosing), &cursor)) {
    if (HasName(nested, name)) return nested;
  }
  return nullptr;
}

TypeUse UseOf(MonoType* type) {
  const int kind = api.type_get_type(type);
  const bool is_pointer = kind == MONO_TYPE_PTR || kind == MONO_TYPE_FNPTR;
  return {is_pointer ? nullptr : FromMono(api.class_from_mono_type(type)),
          api.type_is_byref(type) != 0};
}

Object* Allocated(void* object) {
  if (object == nullptr) Fail("out of managed memory");
  return AsObject(object);
}

bool IsIncremental() { return api.gc_is_incremental != nullptr && api.gc_is_incremental() != 0; }

class MonoHost final : public Host {
 public:
  MonoHost() { pins_in_region_ = api.needs_region; }

  Assembly* FindAssembly(const char* name) override {
    const ManagedRegion region;
    MonoAssemblyName* parsed = api.assembly_name_new(name);
    if (parsed == nullptr) return nullptr;
    MonoImageOpenStatus status = MONO_IMAGE_OK;
    MonoAssembly* assembly = api.assembly_load(parsed, nullptr, &status);
    api.assembly_name_free(parsed);
    api.free(parsed);
    if (assembly == nullptr) return nullptr;
    MonoImage* image = api.assembly_get_image(assembly);
    const bool exact = std::string_view(api.image_get_name(image)) == name;  // Mono ignores case.
    return exact ? reinterpret_cast<Assembly*>(image) : nullptr;
  }

  std::optional<Mvid> MvidOf(Assembly* assembly) override {
    MonoImage* image = ToMono(assembly);
    Mvid mvid{};  // An emitted assembly has no tables, and so matches no plan.
    if (api.image_get_table_rows(image, MONO_TABLE_MODULE) == 0) return mvid;
    const uint32_t index = api.metadata_decode_row_col(
        api.image_get_table_info(image, MONO_TABLE_MODULE), 0, MONO_MODULE_MVID);
    if (index != 0) std::memcpy(mvid.data(), api.metadata_guid_heap(image, index), mvid.size());
    return mvid;
  }

  std::string_view ExplainAbsence() const override {
    return "is in the plans but not in this Player, or Mono cannot load it. If Unity's managed "
           "code stripping has removed it, preserve it in a link.xml, which `zmeta link-xml` can "
           "write. Otherwise check that its assembly and those that it needs are whole and can be "
           "found (zmeta-player looks in the folders given with -r)";
  }

  Class* FindClass(Assembly* assembly, const ClassName& name) override {
    const ManagedRegion region;
    MonoClass* hinted = ClassAt(ToMono(assembly), name.token);
    if (hinted != nullptr && HasName(hinted, name)) return FromMono(hinted);
    return FromMono(FindClassByName(ToMono(assembly), name));
  }

  Class* FindCoreClass(const char* name_space, const char* name) override {
    const ManagedRegion region;
    return FromMono(api.class_from_name(api.get_corlib(), name_space, name));
  }

  Class* ArrayClass(Class* element, uint32_t rank) override {
    const ManagedRegion region;
    return FromMono(api.bounded_array_class_get(ToMono(element), std::max(rank, 1U), rank > 0));
  }

  std::string QualifiedName(Class* klass) override {
    const ManagedRegion region;
    Object* type = nullptr;
    TypeObject(klass, &type);
    MonoMethod* getter = CoreMethod("System", "Type", "get_AssemblyQualifiedName", 0);
    Object* name = AsObject(Invoke(api.object_get_virtual_method(ToMono(type), getter), type, {}));
    return TextOf(&name);
  }

  bool IsValueType(Class* klass) override {
    const ManagedRegion region;
    return api.class_is_valuetype(ToMono(klass)) != 0;
  }

  Class* BaseOf(Class* klass) override {
    const ManagedRegion region;
    return FromMono(api.class_get_parent(ToMono(klass)));
  }

  Class* NextInterface(Class* klass, void** cursor) override {
    const ManagedRegion region;
    return FromMono(api.class_get_interfaces(ToMono(klass), cursor));
  }

  ValueLayout LayoutOf(Class* value_type) override {
    const ManagedRegion region;
    MonoClass* klass = ToMono(value_type);
    VTableOf(klass);  // Refuses a struct whose fields cannot be loaded.
    return {static_cast<uint32_t>(api.class_value_size(klass, nullptr)), HoldsReferences(klass)};
  }

  bool IsAssignable(Class* to, Class* from) override {
    const ManagedRegion region;
    return api.class_is_assignable_from(ToMono(to), ToMono(from)) != 0;
  }

  Method* GuessMethod(Class* klass, uint32_t token, uint32_t /*ordinal*/) override {
    const ManagedRegion region;
    MonoImage* image = api.class_get_image(ToMono(klass));
    if (!HasRow(image, token, MONO_TABLE_METHOD)) return nullptr;
    MonoMethod* method = api.get_method(image, token, nullptr);
    return method && api.method_get_class(method) == ToMono(klass) ? FromMono(method) : nullptr;
  }

  Method* NextMethod(Class* klass, void** cursor) override {
    const ManagedRegion region;
    return FromMono(api.class_get_methods(ToMono(klass), cursor));
  }

  MethodSummary Summarize(Method* method) override {
    const ManagedRegion region;
    MonoMethodSignature* signature = api.method_signature(ToMono(method));
    if (signature == nullptr) return {};  // It needs a type that cannot be loaded.
    const uint32_t flags = api.method_get_flags(ToMono(method), nullptr);
    const bool is_overridable =
        (flags & (MONO_METHOD_ATTR_VIRTUAL | MONO_METHOD_ATTR_FINAL)) == MONO_METHOD_ATTR_VIRTUAL &&
        (api.class_get_flags(api.method_get_class(ToMono(method))) & MONO_TYPE_ATTR_SEALED) == 0;
    return {api.method_get_name(ToMono(method)), api.signature_get_param_count(signature),
            (flags & MONO_METHOD_ATTR_STATIC) != 0, IsGeneric(ToMono(method)), is_overridable};
  }

  TypeUse ParameterType(Method* method, int position) override {
    const ManagedRegion region;
    return UseOf(TypeAt(ToMono(method), position));
  }

  std::string ParameterTypeName(Method* method, int position) override {
    const ManagedRegion region;
    MonoType* type = TypeAt(ToMono(method), position);
    if (api.type_get_type(type) == MONO_TYPE_FNPTR) return "System.IntPtr";
    const std::unique_ptr<char, decltype(api.free)> name(api.type_get_name(type), api.free);
    return name.get();
  }

  FieldSummary FindField(Class* klass, const char* name) override {
    const ManagedRegion region;
    MonoClassField* field = api.class_get_field_from_name(ToMono(klass), name);
    if (field == nullptr || api.field_get_parent(field) != ToMono(klass)) return {};
    VTableOf(ToMono(klass));  // Lays the fields out.
    return {reinterpret_cast<Field*>(field), UseOf(api.field_get_type(field)),
            (api.field_get_flags(field) & MONO_FIELD_ATTR_STATIC) != 0,
            api.field_get_offset(field)};
  }

  Callee Prepare(Method* method) override {
    const ManagedRegion region;
    return calls_.Prepare(ToMono(method));
  }

  Callee PrepareOverride(Method* method, Handle receiver) override {
    const ManagedRegion region;
    return calls_.PrepareOverride(ToMono(method), ToMono(*receiver));
  }

  bool RunStaticConstructor(Class* klass, Object** exception) override {
    const ManagedRegion region;
    VTableOf(ToMono(klass));
    if (api.class_get_method_from_name(ToMono(klass), ".cctor", 0) == nullptr) return true;
    // mono_runtime_class_init would abort on an exception.
    MonoType* handle = api.class_get_type(ToMono(klass));
    void* argument = &handle;
    api.runtime_invoke(
        CoreMethod("System.Runtime.CompilerServices", "RuntimeHelpers", "RunClassConstructor", 1),
        nullptr, &argument, reinterpret_cast<MonoObject**>(exception));
    return *exception == nullptr;
  }

  void* StaticPlace(Field* field) override {
    const ManagedRegion region;
    MonoVTable* vtable = VTableOf(api.field_get_parent(ToMono(field)));
    const auto offset = static_cast<int32_t>(api.field_get_offset(ToMono(field)));
    if (offset < 0 || (api.field_get_flags(ToMono(field)) & MONO_FIELD_ATTR_LITERAL) != 0) {
      return nullptr;
    }
    return static_cast<char*>(api.vtable_get_static_field_data(vtable)) + offset;
  }

  void ReadStatic(Field* field, void* value) override {
    const ManagedRegion region;
    // Mono 6.8's own function leaks a handle each time, so it serves only constants, which are read
    // once.
    if ((api.field_get_flags(ToMono(field)) & MONO_FIELD_ATTR_LITERAL) != 0) {
      return api.field_static_get_value(VTableOf(api.field_get_parent(ToMono(field))),
                                        ToMono(field), value);
    }
    const void* place = StaticPlace(field);
    if (place == nullptr) return calls_.ReadStatic(ToMono(field), value);
    int alignment = 0;
    std::memcpy(value, place, api.type_size(api.field_get_type(ToMono(field)), &alignment));
  }

  void WriteStatic(Field* field, const void* value) override {
    const ManagedRegion region;
    const TypeUse type = UseOf(api.field_get_type(ToMono(field)));
    // Mono takes a reference or a pointer itself, and anything else by address.
    const bool by_address = type.klass != nullptr && api.class_is_valuetype(ToMono(type.klass));
    api.field_static_set_value(VTableOf(api.field_get_parent(ToMono(field))), ToMono(field),
                               by_address ? const_cast<void*>(value) : Load<void*>(value));
  }

  void NewObject(Class* klass, Object** result) override {
    const ManagedRegion region;
    *result = Allocated(api.object_new(domain_, ToMono(klass)));
  }

  void NewBox(Class* value_type, const void* value, Object** result) override {
    const ManagedRegion region;
    *result = AsObject(api.value_box(domain_, ToMono(value_type), const_cast<void*>(value)));
  }

  void NewString(std::u16string_view text, Object** result) override {
    const ManagedRegion region;
    *result =
        Allocated(api.string_new_utf16(domain_, reinterpret_cast<const mono_unichar2*>(text.data()),
                                       static_cast<int32_t>(text.size())));
  }

  void NewArray(Class* array_class, std::span<const Dimension> dimensions,
                Object** result) override {
    const ManagedRegion region;
    std::array<uintptr_t, kMaxRank> lengths;
    std::array<intptr_t, kMaxRank> lower_bounds;
    for (size_t i = 0; i < dimensions.size(); ++i) {
      lengths.at(i) = dimensions[i].length;
      lower_bounds.at(i) = dimensions[i].lower_bound;
    }
    *result = Allocated(
        api.array_new_full(domain_, ToMono(array_class), lengths.data(), lower_bounds.data()));
  }

  Class* CallbackTargetClass(Class* delegate_class) override {
    const ManagedRegion region;
    return FromMono(calls_.CallbackTargetClass(ToMono(delegate_class)));
  }

  void NewDelegate(Class* delegate_class, Handle target, const SizeQuery& /*is_sized*/,
                   Object** result) override {
    const ManagedRegion region;
    *result = AsObject(calls_.NewDelegate(ToMono(delegate_class), ToMono(*target)));
  }

  Dimension DimensionOf(Handle array, uint32_t index) override {
    struct Bounds {
      uint32_t length;
      int32_t lower_bound;
    };
    const ManagedRegion region;
    const auto* bounds = static_cast<const Bounds*>(ArrayBounds(*array));
    if (bounds == nullptr) return {0, ArrayLength(*array)};
    return {bounds[index].lower_bound, bounds[index].length};
  }

  void PinInRegion(Handle object, Object** pinned) override {
    const ManagedRegion region;
    *pinned = *object;
  }

  // An object starts with its vtable, and that with its class. Mono's function would say the same,
  // but needs a region.
  Class* ClassOfObject(Object* pinned) override { return Load<Class*>(Load<void*>(pinned)); }

  Identity Identify(Handle object, Object** pinned) override {
    const ManagedRegion region;
    *pinned = *object;
    if (*pinned == nullptr) return {};
    return {ClassOfObject(*pinned), static_cast<uint32_t>(api.object_hash(ToMono(*pinned)))};
  }

  void StoreReference(Object** place, Handle value) override {
    const ManagedRegion region;
    api.gc_wbarrier_generic_store(place, ToMono(*value));
  }

  void StoreStruct(void* place, const void* value, Class* klass) override {
    const ManagedRegion region;
    api.gc_wbarrier_value_copy(place, const_cast<void*>(value), 1, ToMono(klass));
  }

  Root NewRoot(Handle object, RootKind kind) override {
    const ManagedRegion region;
    return kind == RootKind::kPinned
               ? api.gchandle_new(ToMono(*object), /*pinned=*/1)
               : api.gchandle_new_weakref(ToMono(*object),
                                          /*track_resurrection=*/kind == RootKind::kWeakUntilFreed);
  }

  void ReadRoot(Root root, Object** result) override {
    const ManagedRegion region;
    *result = AsObject(api.gchandle_get_target(root));
  }

  void FreeRoot(Root root) override { FreeHandle(root); }

  // SGen, which has generations, would visit every block to tell how much of it is in use.
  size_t HeapSize() override {
    return static_cast<size_t>(has_generations_ ? api.gc_get_heap_size() : api.gc_get_used_size());
  }

  void CollectGarbage() override {
    const ManagedRegion region;
    api.gc_collect(api.gc_max_generation());
  }

  void StartCollection() override {
    const ManagedRegion region;
    IsIncremental() ? api.gc_start_incremental_collection() : CollectGarbage();
  }

  bool ContinueCollection() override {
    const ManagedRegion region;
    return IsIncremental() && api.gc_collect_a_little() != 0;
  }

  Class* FindOwnClass(const char* name) override {
    const ManagedRegion region;
    return FromMono(api.class_from_name(calls_.Emitter(), "ZLua", name));
  }

  Field* FindRootsField() override {
    const ManagedRegion region;
    return FindField(FromMono(calls_.Trampolines()), "roots").field;
  }

  void TypeObject(Class* klass, Object** result) override {
    const ManagedRegion region;
    *result = Allocated(api.type_get_object(domain_, api.class_get_type(ToMono(klass))));
  }

  Class* ClassOfTypeObject(Handle runtime_type) override {
    const ManagedRegion region;
    return FromMono(api.class_from_mono_type(
        api.reflection_type_get_type(reinterpret_cast<MonoReflectionType*>(*runtime_type))));
  }

  Class* ClassOfTypeHandle(void* handle) override {
    const ManagedRegion region;
    return FromMono(api.class_from_mono_type(static_cast<MonoType*>(handle)));
  }

  void MethodObject(Method* method, Object** result) override {
    const ManagedRegion region;
    *result = Allocated(api.method_get_object(domain_, ToMono(method), nullptr));
  }

  Method* MethodOfObject(Handle runtime_method) override {
    const ManagedRegion region;
    MonoObject* info = ToMono(*runtime_method);
    MonoMethod* method = nullptr;
    api.field_get_value(info, api.class_get_field_from_name(api.object_get_class(info), "mhandle"),
                        &method);
    return FromMono(method);
  }

 private:
  MonoDomain* const domain_ = api.domain_get();
  const bool has_generations_ = api.gc_max_generation() > 0;
  Calls calls_;
};

}  // namespace
}  // namespace mono

std::unique_ptr<Host> NewMonoHost(const Library& library) {
  mono::LoadApi(library);
  return std::make_unique<mono::MonoHost>();
}

}  // namespace zmeta::host
