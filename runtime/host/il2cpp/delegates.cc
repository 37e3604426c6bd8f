// A delegate into a script is bound to a method that we make up, with the signature of its class's
// Invoke and our own code and invoker. Compiled callers use the code; reflection and fully shared
// generics use the invoker. Reflection demands that the target is an instance of the method's
// class, so that is System.Object. Delegates are equal when their methods and targets are, so a
// delegate class gets one such method for the life of the process.
#include "runtime/host/il2cpp/delegates.h"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "platform/error.h"
#include "platform/text.h"
#include "runtime/host/il2cpp/calls.h"
#include "runtime/host/il2cpp/layout.h"
#include "runtime/host/il2cpp/metadata.h"
#include "runtime/host/il2cpp/thunks.h"
#include "runtime/host/il2cpp/typed_entry.h"
#include "runtime/host/il2cpp/value_shape.h"
#include "runtime/host/managed_error.h"

namespace zmeta::host::il2cpp {
namespace {

struct CallbackMethod {
  TypedMethod typed;  // First, as its MethodInfo must be.
  std::vector<bool> parameter_is_address;
  // The delegate's own constructor, or where that is interpreted, Delegate.CreateDelegate_internal.
  const MethodInfo* maker = nullptr;
};

void Call(const MethodInfo* method, void* receiver, void** arguments, void* result = nullptr) {
  const auto call = [&] { method->invoker(method->code, method, receiver, arguments, result); };
  if (Object* exception = CatchManaged(call)) FailWith(exception);
}

// The last of the constructor's `string_count` strings is the message. Null if stripping took the
// class or that constructor.
Object* NewException(Class* klass, uint32_t string_count, Object* message) {
  if (klass == nullptr) return nullptr;
  Class* string_class = api.object_get_class(message);
  const MethodInfo* constructor = FindMethodIf(klass, ".ctor", [&](const MethodInfo* method) {
    return method->parameter_count == string_count &&
           std::all_of(method->parameters, method->parameters + string_count,
                       [&](const Type* type) { return UseOf(type).klass == string_class; });
  });
  Object* exception = constructor == nullptr ? nullptr : api.object_new(klass);
  if (exception == nullptr) return nullptr;
  std::array<void*, 2> strings{};
  strings.at(string_count - 1) = message;
  Call(constructor, exception, strings.data());
  return exception;
}

Object* ExceptionFor(CallbackOutcome outcome) {
  if (const Root root = TakeExceptionInTransit()) {
    Object* made = api.gchandle_get_target(root);
    api.gchandle_free(root);
    return made;
  }
  std::u16string& text = CallbackFailure();
  Object* message = api.string_new_utf16(text.data(), static_cast<int32_t>(text.size()));
  FreeIfLarge(text);
  Object* exception = nullptr;
  if (outcome == CallbackOutcome::kDisposed) {
    exception = NewException(CoreClass("System", "ObjectDisposedException"), 2, message);
  } else if (outcome == CallbackOutcome::kWrongThread) {
    exception = NewException(CoreClass("System", "InvalidOperationException"), 1, message);
  } else {
    exception = NewException(ZLuaClass("LuaScriptException"), 1, message);
  }
  return exception != nullptr ? exception
                              : NewException(CoreClass("System", "Exception"), 1, message);
}

// It is not inlined, since the exception will pass through its caller's frame.
[[gnu::noinline]] Object* ExceptionToRaise(CallbackOutcome outcome) {
  try {
    return ExceptionFor(outcome);
  } catch (const ManagedError& error) {
    return api.gchandle_get_target(*error.thrown().exception);
  }
}

void InvokeCallback(Code /*code*/, const MethodInfo* info, void* target, void** values,
                    void* result) {
  const auto& method = *reinterpret_cast<const CallbackMethod*>(info);
  const size_t count = info->parameter_count;
  auto** arguments = static_cast<void**>(__builtin_alloca((count + 1) * sizeof(void*)));
  arguments[0] = &target;
  for (size_t i = 0; i < count; ++i) {
    arguments[i + 1] = method.parameter_is_address[i] ? &values[i] : values[i];
  }
  // The caller's space is neither zeroed nor padded, and absent for void.
  const size_t size = method.typed.layout.result.size;
  void* padded = __builtin_alloca(size + sizeof(uint64_t));
  std::memset(padded, 0, size + sizeof(uint64_t));
  RunCallback(arguments, padded);
  if (size != 0) std::memcpy(result, padded, size);
}

const MethodInfo* RequireMethod(Class* klass, const char* name) {
  const MethodInfo* method =
      FindMethodIf(klass, name, [](const MethodInfo* /*method*/) { return true; });
  if (method == nullptr) {
    Fail(NameOf(api.class_get_type(klass)), ".", name,
         " was stripped from this Player. Preserve it in a link.xml");
  }
  return method;
}

// The constructor of a delegate class that HybridCLR loaded has no body. Only the runtime can do
// its work.
const MethodInfo* FindMaker(Class* delegate_class) {
  const MethodInfo* maker = RequireMethod(delegate_class, ".ctor");
  if (CurrentLayout().IsInterpreted(maker)) {
    maker = RequireMethod(CoreClass("System", "Delegate"), "CreateDelegate_internal");
  }
  RequireCode(maker);
  return maker;
}

// Reflection crashes on a method with no metadata, so ours borrows that of Invoke, with its names
// and defaults. HybridCLR would look for an interpreted Invoke's in the assembly of our method's
// class, so there the maker's has to do.
const void* MetadataFor(const MethodInfo& invoke, const MethodInfo& maker) {
  if (CurrentLayout().IsInterpreted(&invoke)) return maker.metadata;
  const bool is_inflated = (invoke.traits & MethodInfo::kInflated) != 0;
  return is_inflated ? Load<const MethodInfo*>(invoke.generic_method)->metadata : invoke.metadata;
}

HybridMethodInfo DescribeCallback(const MethodInfo& invoke, const MethodInfo& maker, Code code) {
  return {{.code = code,
           .virtual_code = code,
           .invoker = InvokeCallback,
           .name = "lua",
           .klass = CoreClass("System", "Object"),
           .return_type = invoke.return_type,
           .parameters = invoke.parameters,
           .metadata = MetadataFor(invoke, maker),
           .flags = MethodInfo::kPublic,
           .parameter_count = invoke.parameter_count},
          {.code = code, .virtual_code = code}};
}

std::unique_ptr<CallbackMethod> MakeCallbackMethod(Class* delegate_class,
                                                   const SizeQuery& is_sized) {
  const MethodInfo* invoke = RequireMethod(delegate_class, "Invoke");
  auto method = std::make_unique<CallbackMethod>();
  method->maker = FindMaker(delegate_class);

  const ValueShape address = ValueShape::Integer(sizeof(void*));
  std::vector<ValueShape> arguments{address};
  std::vector<Storage> values{Storage::kAddress};
  for (uint32_t i = 0; i < invoke->parameter_count; ++i) {
    arguments.push_back(ShapeOf(invoke->parameters[i], is_sized));
    values.push_back(StorageOf(invoke->parameters[i]));
    method->parameter_is_address.push_back(values.back() == Storage::kAddress);
  }
  arguments.push_back(address);

  const std::optional<Abi> abi = NativeAbi();
  if (!abi) Fail("zmeta has no entry for ", NameOf(invoke), " on this processor");
  TypedMethod& typed = method->typed;
  typed.layout = LayOutCall(*abi, ShapeOf(invoke->return_type, is_sized), arguments);
  typed.body = RunCallback;
  Code code = ChooseCompiledEntry(StorageOf(invoke->return_type), values);
  if (code == nullptr) code = TypedEntryFor(typed.layout);
  if (code == nullptr) Fail(NameOf(invoke), " has too many bytes of arguments for zmeta");
  typed.info = DescribeCallback(*invoke, *method->maker, code);
  return method;
}

const CallbackMethod& CallbackMethodFor(Class* delegate_class, const SizeQuery& is_sized) {
  static std::mutex mutex;
  // Never destroyed: managed threads may call delegates while the process exits.
  static auto& methods = *new std::unordered_map<Class*, std::unique_ptr<CallbackMethod>>;
  const std::lock_guard lock(mutex);
  if (callback_id_class == nullptr) callback_id_class = CallbackIdClass();
  std::unique_ptr<CallbackMethod>& method = methods[delegate_class];
  if (method == nullptr) method = MakeCallbackMethod(delegate_class, is_sized);
  return *method;
}

}  // namespace

void RaiseFailure(CallbackOutcome outcome) { api.raise_exception(ExceptionToRaise(outcome)); }

Class* CallbackIdClass() {
  static Class* const kOwn = ZLuaClass("CallbackTarget");
  return kOwn != nullptr ? kOwn : CoreClass("System", "Int64");
}

Object* NewCallbackDelegate(Class* delegate_class, Object* target, const SizeQuery& is_sized) {
  const CallbackMethod& method = CallbackMethodFor(delegate_class, is_sized);
  const MethodInfo* maker = method.maker;
  const MethodInfo* info = &method.typed.info;
  Object* delegate = nullptr;
  if (maker->is_static()) {
    bool throws_on_failure = true;
    std::array<void*, 4> arguments{api.type_get_object(api.class_get_type(delegate_class)), target,
                                   api.method_get_object(info, nullptr), &throws_on_failure};
    Call(maker, nullptr, arguments.data(), &delegate);
  } else {
    std::array<void*, 2> arguments{target, &info};
    delegate = Allocate(delegate_class);
    Call(maker, delegate, arguments.data());
  }
  return delegate;
}

}  // namespace zmeta::host::il2cpp
