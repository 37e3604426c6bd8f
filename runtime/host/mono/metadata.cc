#include "runtime/host/mono/metadata.h"

#include <mono/metadata/attrdefs.h>
#include <mono/metadata/row-indexes.h>

#include "platform/error.h"
#include "runtime/host/managed_error.h"
#include "runtime/host/reflection.h"

namespace zmeta::host::mono {

MonoMethodSignature* SignatureOf(MonoMethod* method) {
  MonoMethodSignature* signature = api.method_signature(method);
  if (signature == nullptr) {
    Fail("Mono cannot load a type in the signature of ", api.method_get_name(method));
  }
  return signature;
}

MonoVTable* VTableOf(MonoClass* klass) {
  MonoVTable* vtable = api.class_vtable(api.domain_get(), klass);
  if (vtable == nullptr) Fail("Mono cannot load ", api.class_get_name(klass), " or a type in it");
  return vtable;
}

MonoType* TypeAt(MonoMethod* method, int position) {
  MonoMethodSignature* signature = SignatureOf(method);
  if (position == Host::kResult) return api.signature_get_return_type(signature);
  void* cursor = nullptr;
  MonoType* type = nullptr;
  for (int i = 0; i <= position; ++i) type = api.signature_get_params(signature, &cursor);
  return type;
}

bool IsGeneric(MonoMethod* method) {
  constexpr char kGenericConvention = 0x10;
  const int row = static_cast<int>(mono_metadata_token_index(api.method_get_token(method)));
  if (row == 0) return false;  // Made by the runtime.
  MonoImage* image = api.class_get_image(api.method_get_class(method));
  const MonoTableInfo* methods = api.image_get_table_info(image, MONO_TABLE_METHOD);
  if (row > api.image_get_table_rows(image, MONO_TABLE_METHOD)) return true;  // Emitted: unknown.
  const char* blob = api.metadata_blob_heap(
      image, api.metadata_decode_row_col(methods, row - 1, MONO_METHOD_SIGNATURE));
  api.metadata_decode_blob_size(blob, &blob);
  return (*blob & kGenericConvention) != 0;
}

bool HoldsReferences(MonoClass* value_type) {
  void* cursor = nullptr;
  while (MonoClassField* field = api.class_get_fields(value_type, &cursor)) {
    if ((api.field_get_flags(field) & MONO_FIELD_ATTR_STATIC) != 0) continue;
    MonoType* type = api.field_get_type(field);
    if (api.type_is_reference(type) != 0) return true;
    const int kind = api.type_get_type(type);
    if ((kind == MONO_TYPE_VALUETYPE || kind == MONO_TYPE_GENERICINST) &&
        HoldsReferences(api.class_from_mono_type(type))) {
      return true;
    }
  }
  return false;
}

MonoMethod* CoreMethod(const char* name_space, const char* type, const char* name, int parameters) {
  MonoClass* klass = api.class_from_name(api.get_corlib(), name_space, type);
  MonoMethod* method = klass ? api.class_get_method_from_name(klass, name, parameters) : nullptr;
  if (method == nullptr) Fail("the core library lacks ", name_space, ".", type, ".", name);
  return method;
}

void FreeHandle(Root root) {
  const ManagedRegion region;
  api.gchandle_free(root);
}

MonoObject* Invoke(MonoMethod* method, void* receiver, std::initializer_list<void*> arguments) {
  MonoObject* exception = nullptr;
  MonoObject* result =
      api.runtime_invoke(method, receiver, const_cast<void**>(arguments.begin()), &exception);
  if (exception == nullptr) return result;

  MonoMethod* to_string =
      api.object_get_virtual_method(exception, CoreMethod("System", "Object", "ToString", 0));
  MonoObject* second = nullptr;
  Object* text = AsObject(api.runtime_invoke(to_string, exception, nullptr, &second));
  const std::string message =
      second == nullptr ? TextOf(&text) : api.class_get_name(api.object_get_class(exception));
  throw ManagedError(message, {ShareRoot(api.gchandle_new(exception, /*pinned=*/1), FreeHandle)});
}

}  // namespace zmeta::host::mono
