#include "runtime/host/mono/calls.h"

#include <mono/metadata/attrdefs.h>

#include <cstddef>
#include <string_view>

#include "platform/error.h"
#include "platform/text.h"
#include "runtime/host/mono/emitter_image.h"
#include "runtime/host/mono/metadata.h"
#include "runtime/host/mono/trampolines_image.h"

namespace zmeta::host::mono {
namespace {

static_assert(offsetof(Callee, code) == sizeof(void*), "the word trampolines read it there");

// Each load leaks, so the states of a domain share one.
MonoImage* LoadEmbedded(std::span<const uint8_t> bytes, const char* assembly_name) {
  MonoAssemblyName* parsed = api.assembly_name_new(assembly_name);
  MonoAssembly* known = api.assembly_loaded(parsed);
  api.assembly_name_free(parsed);
  api.free(parsed);
  if (known != nullptr) return api.assembly_get_image(known);

  const std::string file_name = Concat(assembly_name, ".dll");
  const char* name = file_name.c_str();
  MonoImageOpenStatus status = MONO_IMAGE_OK;
  MonoImage* image = api.image_open_from_data_with_name(
      const_cast<char*>(reinterpret_cast<const char*>(bytes.data())),
      static_cast<uint32_t>(bytes.size()), /*need_copy=*/1, &status, /*refonly=*/0, name);
  MonoAssembly* assembly = image ? api.assembly_load_from(image, name, &status) : nullptr;
  if (assembly == nullptr) Fail("Mono cannot load zmeta's own ", name);
  return api.assembly_get_image(assembly);
}

// Also runs the static constructor.
void* Compile(MonoMethod* method) {
  if (void* code = api.compile_method(method)) return code;
  // That keeps its reason to itself. The managed way to do the same throws it.
  Invoke(CoreMethod("System", "RuntimeMethodHandle", "GetFunctionPointer", 0), &method, {});
  Fail("Mono cannot compile ", api.method_get_name(method));
}

bool FitsWord(MonoType* type) {
  if (api.type_is_byref(type) != 0 || api.type_is_reference(type) != 0) return true;
  switch (const int kind = api.type_get_type(api.type_get_underlying_type(type))) {
    case MONO_TYPE_I:
    case MONO_TYPE_U:
    case MONO_TYPE_PTR:
    case MONO_TYPE_FNPTR:
      return true;
    case MONO_TYPE_I8:
    case MONO_TYPE_U8:
      return sizeof(void*) == sizeof(int64_t);
    default:
      return kind >= MONO_TYPE_VOID && kind <= MONO_TYPE_U4;
  }
}

int KindOf(MonoClass* klass) { return api.type_get_type(api.class_get_type(klass)); }

bool IsGenericInterface(MonoClass* klass) {
  return KindOf(klass) == MONO_TYPE_GENERICINST &&
         (api.class_get_flags(klass) & MONO_TYPE_ATTR_INTERFACE) != 0;
}

bool IsConstructor(MonoMethod* method) {
  return std::string_view(api.method_get_name(method)) == ".ctor";
}

bool CallInRegion(const Callee& self, void** arguments, void* result) {
  const ManagedRegion region;
  return self.inner(self, arguments, result);
}

bool ConstructObject(const Callee& self, void** arguments, void* result) {
  const ManagedRegion region;
  Object* object = AsObject(api.object_new_alloc_specific(static_cast<MonoVTable*>(self.context)));
  if (object == nullptr) Fail("out of managed memory");
  arguments[0] = &object;
  if (!self.inner(self, arguments, result)) return false;
  Store(result, object);
  return true;
}

bool ConstructValue(const Callee& self, void** arguments, void* result) {
  const ManagedRegion region;
  Object* outcome = nullptr;
  arguments[0] = &result;
  if (self.inner(self, arguments, &outcome)) return true;
  Store(result, outcome);
  return false;
}

// Under preemptive suspend, native code calls the trampoline itself.
Callee WithTrampoline(Callee::Entry trampoline, MonoMethod* method) {
  return {.entry = api.needs_region ? CallInRegion : trampoline,
          .method = FromMono(method),
          .inner = trampoline};
}

CallbackOutcome DispatchCallback(uint64_t id, void** arguments, void* result) {
  return callback_handler.load(std::memory_order_relaxed)(id, arguments, result);
}

const char16_t* ReadCallbackFailure(int32_t* length) {
  *length = static_cast<int32_t>(CallbackFailure().size());
  return CallbackFailure().data();
}

void ForgetCallbackFailure() { FreeIfLarge(CallbackFailure()); }

}  // namespace

int Calls::CountWords(MonoMethod* method) {
  uint32_t implementation = 0;
  const bool is_static =
      (api.method_get_flags(method, &implementation) & MONO_METHOD_ATTR_STATIC) != 0;
  // Mono gives these their lock or their body only at a managed call site.
  if ((implementation & (MONO_METHOD_IMPL_ATTR_SYNCHRONIZED | MONO_METHOD_IMPL_ATTR_RUNTIME)) !=
      0) {
    return -1;
  }
  // Shared generic code wants a hidden argument, unless the receiver's class can stand in for it.
  MonoClass* klass = api.method_get_class(method);
  if (IsGeneric(method) || IsGenericInterface(klass) ||
      (KindOf(klass) == MONO_TYPE_GENERICINST && (is_static || api.class_is_valuetype(klass)))) {
    return -1;
  }
  // A string's constructor makes the object itself.
  if (KindOf(klass) == MONO_TYPE_STRING && IsConstructor(method)) return -1;

  MonoMethodSignature* signature = SignatureOf(method);
  const uint32_t count = api.signature_get_param_count(signature) + (is_static ? 0 : 1);
  if (count > kMaxWords || !FitsWord(api.signature_get_return_type(signature))) return -1;
  void* cursor = nullptr;
  while (MonoType* parameter = api.signature_get_params(signature, &cursor)) {
    if (!FitsWord(parameter)) return -1;
  }
  return static_cast<int>(count);
}

Callee Calls::Prepare(MonoMethod* method) {
  if ((api.method_get_flags(method, nullptr) & MONO_METHOD_ATTR_ABSTRACT) != 0) {
    Fail(api.method_get_name(method), " is abstract");
  }
  const int count = CountWords(method);
  if (count < 0) return ThroughInvoker(method, /*virtually=*/false);
  Callee callee = ThroughWords(method, count);
  if (IsConstructor(method)) {
    MonoClass* klass = api.method_get_class(method);
    callee.entry = api.class_is_valuetype(klass) ? ConstructValue : ConstructObject;
    callee.context = VTableOf(klass);
  }
  return callee;
}

Callee Calls::PrepareOverride(MonoMethod* method, MonoObject* receiver) {
  // Variance, arrays' interfaces, generic methods and unboxing are left to a real `callvirt`.
  if (!IsGeneric(method) && !IsGenericInterface(api.method_get_class(method)) &&
      api.class_get_rank(api.object_get_class(receiver)) == 0) {
    MonoMethod* target = api.object_get_virtual_method(receiver, method);
    if (target != nullptr && !api.class_is_valuetype(api.method_get_class(target)) &&
        (api.method_get_flags(target, nullptr) & MONO_METHOD_ATTR_ABSTRACT) == 0) {
      if (const int count = CountWords(target); count >= 0) return ThroughWords(target, count);
    }
  }
  return ThroughInvoker(method, /*virtually=*/true);
}

MonoClass* Calls::Trampolines() {
  if (trampolines_ == nullptr) {
    MonoImage* image = LoadEmbedded(TrampolinesImage(), "ZMeta.Trampolines");
    trampolines_ = api.class_from_name(image, "ZMeta", "Trampolines");
  }
  return trampolines_;
}

Callee Calls::ThroughWords(MonoMethod* method, int count) {
  Callee::Entry& trampoline = word_entries_[count];
  if (trampoline == nullptr) {
    trampoline = reinterpret_cast<Callee::Entry>(
        Compile(api.class_get_method_from_name(Trampolines(), Concat("Call", count).c_str(), -1)));
  }
  Callee callee = WithTrampoline(trampoline, method);
  callee.code = Compile(method);
  return callee;
}

Callee Calls::ThroughInvoker(MonoMethod* method, bool virtually) {
  MonoReflectionMethod* info = api.method_get_object(api.domain_get(), method, nullptr);
  return WithTrampoline(InvokerFor(info, virtually ? 1 : 0), method);
}

Callee::Entry Calls::InvokerFor(void* member_info, MonoBoolean virtually) {
  Object* handle =
      AsObject(Invoke(EmitterMethod("Invokers", "For"), nullptr, {member_info, &virtually}));
  return reinterpret_cast<Callee::Entry>(Compile(Load<MonoMethod*>(BoxedValue(handle))));
}

void Calls::ReadStatic(MonoClassField* field, void* value) {
  Callee::Entry& reader = readers_[field];
  if (reader == nullptr) {
    reader = InvokerFor(api.field_get_object(api.domain_get(), api.field_get_parent(field), field),
                        /*virtually=*/0);
  }
  if (!reader({}, nullptr, value)) Fail("Mono cannot read a thread-static field");
}

MonoClass* Calls::CallbackTargetClass(MonoClass* delegate_class) {
  MonoClass*& target_class = target_classes_[delegate_class];
  if (target_class == nullptr) {
    MonoReflectionType* type =
        api.type_get_object(api.domain_get(), api.class_get_type(delegate_class));
    MonoObject* target_type = Invoke(EmitterMethod("Callbacks", "TargetType"), nullptr, {type});
    target_class = api.class_from_mono_type(
        api.reflection_type_get_type(reinterpret_cast<MonoReflectionType*>(target_type)));
  }
  return target_class;
}

MonoObject* Calls::NewDelegate(MonoClass* delegate_class, MonoObject* target) {
  MonoReflectionType* type =
      api.type_get_object(api.domain_get(), api.class_get_type(delegate_class));
  return Invoke(EmitterMethod("Callbacks", "NewDelegate"), nullptr, {type, target});
}

MonoImage* Calls::Emitter() {
  if (emitter_ == nullptr) {
    api.add_internal_call("ZMeta.Callbacks::Dispatch", reinterpret_cast<void*>(DispatchCallback));
    api.add_internal_call("ZMeta.Callbacks::ReadFailure",
                          reinterpret_cast<void*>(ReadCallbackFailure));
    api.add_internal_call("ZMeta.Callbacks::ForgetFailure",
                          reinterpret_cast<void*>(ForgetCallbackFailure));
    api.add_internal_call("ZMeta.Callbacks::TakeException",
                          reinterpret_cast<void*>(TakeExceptionInTransit));
    emitter_ = LoadEmbedded(EmitterImage(), "ZMeta.Emitter");
  }
  return emitter_;
}

MonoMethod* Calls::EmitterMethod(const char* type, const char* name) {
  return api.class_get_method_from_name(api.class_from_name(Emitter(), "ZMeta", type), name, -1);
}

}  // namespace zmeta::host::mono
