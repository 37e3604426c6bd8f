#include "runtime/host/il2cpp/layout_check.h"

#include "runtime/error.h"
#include "runtime/host/il2cpp/api.h"

namespace zmeta::host::il2cpp {
namespace {

void Confirm(bool as_expected, const char* what) {
  if (!as_expected) {
    Fail("this IL2CPP has a layout that zmeta does not know: ", what,
         " is not as in Unity 2021.3 to 6000.0");
  }
}

// The fields are compared in order, so that nothing is followed or read past a mismatch.
void CheckMethod(const MethodInfo* method) {
  Confirm(method->name == api.method_get_name(method), "MethodInfo::name");
  Confirm(method->klass == api.method_get_class(method), "MethodInfo::klass");
  Confirm(method->return_type == api.method_get_return_type(method), "MethodInfo::return_type");
  Confirm(method->token == api.method_get_token(method), "MethodInfo::token");
  uint32_t implementation = 0;
  Confirm(method->flags == api.method_get_flags(method, &implementation), "MethodInfo::flags");
  Confirm(method->implementation_flags == implementation, "MethodInfo::iflags");
  Confirm(method->parameter_count == api.method_get_param_count(method),
          "MethodInfo::parameters_count");
  Confirm(((method->traits & MethodInfo::kGenericDefinition) != 0) == api.method_is_generic(method),
          "MethodInfo::is_generic");
  Confirm(((method->traits & MethodInfo::kInflated) != 0) == api.method_is_inflated(method),
          "MethodInfo::is_inflated");
  for (uint32_t i = 0; i < method->parameter_count; ++i) {
    Confirm(
        method->parameters != nullptr && method->parameters[i] == api.method_get_param(method, i),
        "MethodInfo::parameters");
  }
}

}  // namespace

void CheckLayout() {
  Confirm(api.object_header_size() == kObjectHeaderSize, "the header of an object");
  Confirm(api.array_object_header_size() == kArrayHeaderSize, "the header of an array");

  Class* object = api.class_from_name(api.get_corlib(), "System", "Object");
  void* cursor = nullptr;
  const MethodInfo* previous = nullptr;
  while (const MethodInfo* method = api.class_get_methods(object, &cursor)) {
    CheckMethod(method);
    // No getter shows these. But only a struct's method has two entries, and a class's methods are
    // allocated as one array.
    Confirm(method->code == method->virtual_code, "MethodInfo::virtualMethodPointer");
    Confirm(previous == nullptr || method == previous + 1, "the size of MethodInfo");
    previous = method;
  }
}

}  // namespace zmeta::host::il2cpp
