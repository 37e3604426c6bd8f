// IL2CPP's exported functions, declared in our own types so that no Unity header is needed. An
// Assembly is what IL2CPP calls an image.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "platform/library.h"
#include "runtime/host/il2cpp/exceptions.h"
#include "runtime/host/il2cpp/linkage.h"
#include "runtime/host/il2cpp/method_info.h"

// A GC handle has 32 bits up to Unity 2022.3 and a pointer's width in Unity 6. Root serves for
// both: every ABI keeps either in one register, and the older functions ignore its upper half.
// clang-format off
#define ZMETA_IL2CPP_FUNCTIONS(X) \
  X(uint32_t, array_object_header_size, void) \
  X(Assembly*, assembly_get_image, const void* assembly) \
  X(const Type*, class_enum_basetype, Class*) \
  X(int, class_get_flags, Class*) \
  X(const char*, class_get_name, Class*) \
  X(Class*, class_get_parent, Class*) \
  X(void*, class_get_static_field_data, Class*) \
  X(const Type*, class_get_type, Class*) \
  X(bool, class_is_enum, Class*) \
  X(bool, class_is_inflated, Class*) \
  X(bool, class_is_valuetype, Class*) \
  X(void*, domain_get, void) \
  X(int, field_get_flags, Field*) \
  X(size_t, field_get_offset, Field*) \
  X(Class*, field_get_parent, Field*) \
  X(const Type*, field_get_type, Field*) \
  X(void, field_static_get_value, Field*, void* value) \
  X(void, field_static_set_value, Field*, void* value) \
  X(void, format_exception, Object*, char* text, int size) \
  X(void, free, void*) \
  X(void, gc_collect, int generation) \
  X(int32_t, gc_collect_a_little, void) \
  X(int64_t, gc_get_used_size, void) \
  X(bool, gc_is_incremental, void) \
  X(void, gc_start_incremental_collection, void) \
  X(void, gc_wbarrier_set_field, Object* owner, void* place, void* value) \
  X(void, gchandle_free, Root) \
  X(Object*, gchandle_get_target, Root) \
  X(Root, gchandle_new, Object*, bool pinned) \
  X(Root, gchandle_new_weakref, Object*, bool track_resurrection) \
  X(Assembly*, get_corlib, void) \
  X(const char*, image_get_name, Assembly*) \
  X(int, init, const char* domain_name) \
  X(Class*, method_get_class, const MethodInfo*) \
  X(uint32_t, method_get_flags, const MethodInfo*, uint32_t* implementation_flags) \
  X(const MethodInfo*, method_get_from_reflection, Object*) \
  X(const char*, method_get_name, const MethodInfo*) \
  X(const Type*, method_get_param, const MethodInfo*, uint32_t index) \
  X(uint32_t, method_get_param_count, const MethodInfo*) \
  X(const Type*, method_get_return_type, const MethodInfo*) \
  X(uint32_t, method_get_token, const MethodInfo*) \
  X(bool, method_is_generic, const MethodInfo*) \
  X(bool, method_is_inflated, const MethodInfo*) \
  X(Class*, object_get_class, Object*) \
  X(uint32_t, object_header_size, void) \
  X(Object*, object_new, Class*) \
  X(void, raise_exception, Object*) \
  X(void, runtime_class_init, Class*) \
  X(Object*, runtime_invoke, const MethodInfo*, void* receiver, void** arguments, Object** thrown) \
  X(void, set_config_dir, const char*) \
  X(void, set_data_dir, const char*) \
  X(Object*, thread_current, void) \
  X(int, type_get_type, const Type*) \
  X(bool, type_is_byref, const Type*)

// These may load metadata or allocate, and so throw a managed exception. Of those above, only
// raise_exception and runtime_class_init do.
#define ZMETA_IL2CPP_THROWING_FUNCTIONS(X) \
  X(Object*, array_new_full, Class*, uintptr_t* lengths, uintptr_t* lower_bounds) \
  X(Class*, bounded_array_class_get, Class* element, uint32_t rank, bool bounded) \
  X(Class*, class_from_name, Assembly*, const char* name_space, const char* name) \
  X(Class*, class_from_system_type, Object*) \
  X(Class*, class_from_type, const Type*) \
  X(Field*, class_get_field_from_name, Class*, const char*) \
  X(Field*, class_get_fields, Class*, void** cursor) \
  X(Class*, class_get_interfaces, Class*, void** cursor) \
  X(const MethodInfo*, class_get_methods, Class*, void** cursor) \
  X(Class*, class_get_nested_types, Class*, void** cursor) \
  X(bool, class_has_references, Class*) \
  X(bool, class_is_assignable_from, Class* to, Class* from) \
  X(int32_t, class_value_size, Class*, uint32_t* alignment) \
  X(const void*, domain_assembly_open, void* domain, const char* name) \
  X(Object*, method_get_object, const MethodInfo*, Class* reflected) \
  X(const MethodInfo*, object_get_virtual_method, Object*, const MethodInfo*) \
  X(Object*, string_new_utf16, const char16_t* text, int32_t length) \
  X(char*, type_get_assembly_qualified_name, const Type*) \
  X(char*, type_get_name, const Type*) \
  X(Object*, type_get_object, const Type*) \
  X(Object*, value_box, Class*, void* value)
// clang-format on

namespace zmeta::host::il2cpp {

struct Api {
#define ZMETA_DECLARE(result, name, ...) std::add_pointer_t<result(__VA_ARGS__)> name = nullptr;
  ZMETA_IL2CPP_FUNCTIONS(ZMETA_DECLARE)
#undef ZMETA_DECLARE
#define ZMETA_DECLARE(result, name, ...) Shielded<result(__VA_ARGS__)> name;
  ZMETA_IL2CPP_THROWING_FUNCTIONS(ZMETA_DECLARE)
#undef ZMETA_DECLARE
};

// A process has one IL2CPP. Filled by the first LoadApi and constant after it.
inline constinit Api api;

bool HasApi(const Library& library);

// Throws if a function is missing. IL2CPP need not be running yet.
void LoadApi(const Library& library);

}  // namespace zmeta::host::il2cpp
