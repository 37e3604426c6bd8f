// Mono's embedding functions, found at run time, since Unity has already loaded a Mono of its own.
#pragma once

#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/class.h>
#include <mono/metadata/loader.h>
#include <mono/metadata/mono-config.h>
#include <mono/metadata/mono-gc.h>
#include <mono/metadata/object.h>
#include <mono/metadata/reflection.h>
#include <mono/utils/mono-error.h>

#include "platform/library.h"
#include "runtime/host/host.h"

// Exported, but in no header.
extern "C" {
MonoClass* mono_class_get_checked(MonoImage* image, uint32_t token, MonoError* error);
void* mono_threads_enter_gc_safe_region(void** stack_mark);
void mono_threads_exit_gc_safe_region(void* cookie, void** stack_mark);
void* mono_threads_enter_gc_unsafe_region(void** stack_mark);
void mono_threads_exit_gc_unsafe_region(void* cookie, void** stack_mark);
void* mono_vtable_get_static_field_data(MonoVTable* vtable);
}

// clang-format off
#define ZMETA_MONO_FUNCTIONS(X) \
  X(add_internal_call) X(array_new_full) X(assembly_get_image) X(assembly_load) \
  X(assembly_load_from) X(assembly_name_free) X(assembly_name_new) X(bounded_array_class_get) \
  X(class_from_mono_type) X(class_from_name) X(class_get_checked) X(class_get_field_from_name) \
  X(class_get_fields) X(class_get_flags) X(class_get_image) X(class_get_method_from_name) \
  X(class_get_interfaces) X(class_get_namespace) X(class_get_nested_types) \
  X(class_get_nesting_type) X(class_get_parent) \
  X(class_get_methods) X(class_get_name) X(class_get_rank) X(class_get_type) \
  X(class_is_assignable_from) X(class_is_valuetype) X(class_value_size) X(class_vtable) \
  X(compile_method) X(domain_get) X(error_cleanup) X(error_init) \
  X(field_get_flags) X(field_get_object) X(field_get_offset) X(field_get_parent) X(field_get_type) \
  X(field_get_value) X(field_static_get_value) X(field_static_set_value) X(free) X(gc_collect) \
  X(gc_get_heap_size) X(gc_get_used_size) \
  X(gc_max_generation) X(gc_wbarrier_generic_store) X(gc_wbarrier_value_copy) \
  X(get_corlib) X(get_method) \
  X(image_get_name) X(image_get_table_info) X(image_get_table_rows) X(metadata_guid_heap) \
  X(image_open_from_data_with_name) X(metadata_blob_heap) X(metadata_decode_blob_size) \
  X(metadata_decode_row_col) X(method_get_class) X(method_get_flags) X(method_get_name) \
  X(method_get_object) X(method_get_token) X(method_signature) X(object_get_class) \
  X(object_get_virtual_method) X(object_hash) X(object_new) X(object_new_alloc_specific) \
  X(reflection_type_get_type) X(runtime_invoke) X(signature_get_param_count) \
  X(signature_get_params) X(signature_get_return_type) X(string_new_utf16) \
  X(threads_enter_gc_safe_region) X(threads_enter_gc_unsafe_region) \
  X(threads_exit_gc_safe_region) X(threads_exit_gc_unsafe_region) X(type_get_name) \
  X(type_get_object) X(type_get_type) X(type_get_underlying_type) X(type_is_byref) \
  X(type_is_reference) X(assembly_loaded) X(type_size) X(vtable_get_static_field_data) \
  X(value_box)
// clang-format on

namespace zmeta::host::mono {

struct Api {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a member's name.
#define ZMETA_DECLARE(name) decltype(&::mono_##name) name = nullptr;
  ZMETA_MONO_FUNCTIONS(ZMETA_DECLARE)
#undef ZMETA_DECLARE

  // In Unity 6's Mono a GC handle is an address, which only the functions that end in _v2 pass
  // whole. Other Monos lack those, and their handles have 32 bits. Root serves for both: every ABI
  // keeps either in one register, and the older functions ignore its upper half.
  Root (*gchandle_new)(MonoObject* object, mono_bool pinned) = nullptr;
  Root (*gchandle_new_weakref)(MonoObject* object, mono_bool track_resurrection) = nullptr;
  MonoObject* (*gchandle_get_target)(Root handle) = nullptr;
  void (*gchandle_free)(Root handle) = nullptr;

  // Only Unity's Mono has these three.
  mono_bool (*gc_is_incremental)() = nullptr;
  void (*gc_start_incremental_collection)() = nullptr;
  int (*gc_collect_a_little)() = nullptr;

  // Whether native code runs outside the collector's protocol, as under hybrid suspend.
  bool needs_region = false;
};

// A process has one Mono. Filled by the first LoadApi and constant after it.
inline constinit Api api;

// Throws if a function is missing, or if Mono is not running or does not know this thread.
void LoadApi(const Library& library);

// Throws if there is no such symbol.
void* RequireSymbol(const Library& library, const char* symbol);

// While one of these lives, the thread may run managed code and call Mono. Other threads'
// collections wait for it, so it never spans Lua code. Regions nest.
class ManagedRegion {
 public:
  ManagedRegion() {
    if (api.needs_region) cookie_ = api.threads_enter_gc_unsafe_region(&stack_mark_);
  }
  ManagedRegion(const ManagedRegion&) = delete;
  ManagedRegion& operator=(const ManagedRegion&) = delete;
  ~ManagedRegion() {
    if (cookie_ != nullptr) api.threads_exit_gc_unsafe_region(cookie_, &stack_mark_);
  }

 private:
  void* cookie_ = nullptr;
  void* stack_mark_ = nullptr;
};

}  // namespace zmeta::host::mono
