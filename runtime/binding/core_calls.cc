#include "runtime/binding/core_calls.h"

#include "platform/error.h"
#include "runtime/host/reflection.h"

namespace zmeta {
namespace {

using host::CoreMethod;

// In the order of CoreCall.
constexpr std::array<CoreMethod, static_cast<size_t>(CoreCall::kCount)> kMethods = {{
    {"System", "Object", "ToString"},
    {"System", "Object", "Equals", 1},
    {"System", "IDisposable", "Dispose"},
    {"System.Collections", "IEnumerable", "GetEnumerator"},
    {"System.Collections", "IEnumerator", "MoveNext"},
    {"System.Collections", "IEnumerator", "get_Current"},
    {"System", "Type", "GetElementType"},
    {"System.Threading.Tasks", "Task", "get_IsCompleted"},
    {"System.Threading.Tasks", "Task", "GetAwaiter"},
    {"System.Runtime.CompilerServices", "TaskAwaiter", "GetResult"},
}};

}  // namespace

bool CoreCalls::Accepts(CoreCall call, host::Class* klass) {
  const CoreMethod& wanted = kMethods[static_cast<size_t>(call)];
  host::Class*& owner = owners_[static_cast<size_t>(call)];
  if (owner == nullptr) owner = binder_.host().FindCoreClass(wanted.name_space, wanted.type);
  return owner != nullptr && binder_.IsAssignable(owner, klass);
}

host::Method* CoreCalls::MethodOf(CoreCall call) {
  const auto index = static_cast<size_t>(call);
  if (methods_[index] == nullptr) methods_[index] = RequireMethod(binder_.host(), kMethods[index]);
  return methods_[index];
}

const host::Callee& CoreCalls::CalleeFor(CoreCall call, host::Handle pinned) {
  return binder_.OverrideOf(MethodOf(call), binder_.host().ClassOfObject(*pinned), pinned);
}

void CoreCalls::Run(const host::Callee& callee, void* receiver, void* result, host::Handle argument,
                    host::Handle second_argument) {
  std::array<void*, 3> arguments{receiver, const_cast<host::Object**>(argument),
                                 const_cast<host::Object**>(second_argument)};
  if (!callee(arguments.data(), result)) {
    script_errors_.FailWith(static_cast<host::Handle>(result));
  }
}

void CoreCalls::ThrowIfFaulted(host::Handle task) {
  Word awaiter;  // A struct that holds only the task.
  Word nothing;
  Call(CoreCall::kTaskAwaiter, task, awaiter);
  void* by_reference = &awaiter;
  Run(binder_.host().Prepare(MethodOf(CoreCall::kAwaiterResult)), &by_reference, &nothing, nullptr);
}

void CoreCalls::Call(CoreCall call, host::Handle receiver, Word& result, host::Handle argument) {
  Call(MethodOf(call), receiver, &result, argument);
}

void CoreCalls::Call(host::Method* method, host::Handle receiver, void* result,
                     host::Handle argument) {
  host::Object* pinned = nullptr;
  host::Class* klass = binder_.host().Identify(receiver, &pinned).klass;
  Run(binder_.OverrideOf(method, klass, &pinned), &pinned, result, argument);
}

bool CoreCalls::Test(CoreCall call, host::Handle receiver, host::Handle argument) {
  Word result;
  Call(call, receiver, result, argument);
  return host::Load<uint8_t>(&result) != 0;
}

}  // namespace zmeta
