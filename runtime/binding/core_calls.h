// The few methods of the core library that stand behind metamethods. They are found in the host,
// not in a plan, so they work whatever a build has excluded.
#pragma once

#include <array>

#include "runtime/binding/binder.h"
#include "runtime/binding/script_errors.h"

namespace zmeta {

enum class CoreCall {
  kToString,
  kEquals,
  kDispose,
  kGetEnumerator,
  kMoveNext,
  kCurrent,
  kElementType,
  kTaskIsCompleted,
  kTaskAwaiter,
  kAwaiterResult,
  kCount,
};

// Room on the C stack for a result, which it pins.
struct alignas(8) Word {
  host::Object* object = nullptr;
};

class CoreCalls {
 public:
  explicit CoreCalls(Binder& binder) : binder_(binder), script_errors_(binder.host()) {}

  ScriptErrors& script_errors() { return script_errors_; }

  // Whether objects of the class have the method.
  bool Accepts(CoreCall call, host::Class* klass);

  // The receiver must not be null, and a struct must be boxed. A C# exception becomes a
  // ManagedError that describes it.
  void Call(CoreCall call, host::Handle receiver, Word& result, host::Handle argument = nullptr);
  // The same for any other method with at most one parameter, whose result fits in `result`.
  void Call(host::Method* method, host::Handle receiver, void* result, host::Handle argument);
  bool Test(CoreCall call, host::Handle receiver, host::Handle argument = nullptr);

  // For a caller that makes the same call on one object many times.
  const host::Callee& CalleeFor(CoreCall call, host::Handle pinned);
  void Run(const host::Callee& callee, void* receiver, void* result, host::Handle argument,
           host::Handle second_argument = nullptr);

  // Throws a finished task's own exception, where its Result would throw an AggregateException.
  void ThrowIfFaulted(host::Handle task);

 private:
  static constexpr size_t kCount = static_cast<size_t>(CoreCall::kCount);

  // Throws if the host lacks it.
  host::Method* MethodOf(CoreCall call);

  Binder& binder_;
  ScriptErrors script_errors_;
  std::array<host::Class*, kCount> owners_{};
  std::array<host::Method*, kCount> methods_{};
};

}  // namespace zmeta
