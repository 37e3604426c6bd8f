// A delegate into a script is bound to a method that we make up: a copy of its class's Invoke,
// which has the right signature, with our own code and invoker. Compiled callers use the code, and
// fully shared generic ones the invoker. Delegates are equal when their methods and targets are, so
// a class gets one such method for the life of the process.
#include "runtime/host/il2cpp/delegates.h"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "runtime/error.h"
#include "runtime/host/il2cpp/calls.h"
#include "runtime/host/il2cpp/metadata.h"
#include "runtime/host/il2cpp/typed_entry.h"
#include "runtime/host/il2cpp/value_shape.h"

namespace zmeta::host::il2cpp {
namespace {

struct CallbackMethod {
  TypedMethod typed;  // First, as its MethodInfo must be.
  std::vector<bool> parameter_is_address;
  const MethodInfo* delegate_constructor = nullptr;
};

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
  constructor->invoker(constructor->code, constructor, exception, strings.data(), nullptr);
  return exception;
}

Object* ExceptionFor(CallbackOutcome outcome) {
  const std::u16string& text = CallbackFailure();
  Object* message = api.string_new_utf16(text.data(), static_cast<int32_t>(text.size()));
  Object* exception = nullptr;
  if (outcome == CallbackOutcome::kDisposed) {
    exception = NewException(CoreClass("System", "ObjectDisposedException"), 2, message);
  } else if (outcome == CallbackOutcome::kWrongThread) {
    exception = NewException(CoreClass("System", "InvalidOperationException"), 1, message);
  } else if (Assembly* zlua = FindImage("ZLua")) {
    exception = NewException(api.class_from_name(zlua, "ZLua", "LuaScriptException"), 1, message);
  }
  return exception != nullptr ? exception
                              : NewException(CoreClass("System", "Exception"), 1, message);
}

// The delegate's target comes first.
void RunCallback(void** arguments, void* result) {
  const auto id = Load<uint64_t>(BoxedValue(Load<Object*>(arguments[0])));
  const CallbackOutcome outcome =
      callback_handler.load(std::memory_order_relaxed)(id, arguments + 1, result);
  if (outcome != CallbackOutcome::kDone) api.raise_exception(ExceptionFor(outcome));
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

const MethodInfo* RequireMethod(Class* delegate_class, const char* name) {
  const MethodInfo* method =
      FindMethodIf(delegate_class, name, [](const MethodInfo* /*method*/) { return true; });
  if (method == nullptr) {
    Fail(NameOf(api.class_get_type(delegate_class)), ".", name,
         " was stripped from this Player. Preserve it in a link.xml");
  }
  return method;
}

std::unique_ptr<CallbackMethod> MakeCallbackMethod(Class* delegate_class) {
  const MethodInfo* invoke = RequireMethod(delegate_class, "Invoke");
  auto method = std::make_unique<CallbackMethod>();
  method->delegate_constructor = RequireMethod(delegate_class, ".ctor");
  RequireCode(method->delegate_constructor);

  const ValueShape address = ValueShape::Integer(sizeof(void*));
  std::vector<ValueShape> arguments{address};
  for (uint32_t i = 0; i < invoke->parameter_count; ++i) {
    arguments.push_back(ShapeOf(invoke->parameters[i]));
    method->parameter_is_address.push_back(StorageOf(invoke->parameters[i]) == Storage::kAddress);
  }
  arguments.push_back(address);

  const std::optional<Abi> abi = NativeAbi();
  if (!abi) Fail("zmeta has no entry for ", NameOf(invoke), " on this processor");
  TypedMethod& typed = method->typed;
  typed.layout = LayOutCall(*abi, ShapeOf(invoke->return_type), arguments);
  typed.body = RunCallback;
  typed.info = *invoke;
  typed.info.code = typed.info.virtual_code = TypedEntryFor(typed.layout);
  if (typed.info.code == nullptr)
    Fail(NameOf(invoke), " has too many bytes of arguments for zmeta");
  typed.info.invoker = InvokeCallback;
  typed.info.flags &= ~MethodInfo::kVirtual;
  typed.info.slot = MethodInfo::kNoSlot;
  typed.info.traits &= MethodInfo::kInflated;
  return method;
}

const CallbackMethod& CallbackMethodFor(Class* delegate_class) {
  static std::mutex mutex;
  // Never destroyed: managed threads may call delegates while the process exits.
  static auto& methods = *new std::unordered_map<Class*, std::unique_ptr<CallbackMethod>>;
  const std::lock_guard lock(mutex);
  std::unique_ptr<CallbackMethod>& method = methods[delegate_class];
  if (method == nullptr) method = MakeCallbackMethod(delegate_class);
  return *method;
}

}  // namespace

Object* NewCallbackDelegate(Class* delegate_class, Object* target) {
  const CallbackMethod& method = CallbackMethodFor(delegate_class);
  const MethodInfo* constructor = method.delegate_constructor;
  const MethodInfo* info = &method.typed.info;
  std::array<void*, 2> arguments{target, &info};
  Object* delegate = Allocate(delegate_class);
  constructor->invoker(constructor->code, constructor, delegate, arguments.data(), nullptr);
  return delegate;
}

}  // namespace zmeta::host::il2cpp
