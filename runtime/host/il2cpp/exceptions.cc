#include "runtime/host/il2cpp/exceptions.h"

#include <array>
#include <cstddef>

#include "runtime/host/il2cpp/api.h"
#include "runtime/host/managed_error.h"

namespace zmeta::host::il2cpp {
namespace {

static_assert(offsetof(Callee, inner) == 3 * sizeof(void*), "as in game/zmeta_guard.cpp");

struct Task {
  const Callee& callee;
  void* result;
};

void RunTask(Code /*code*/, const MethodInfo* /*method*/, void* receiver, void** arguments,
             void* /*result*/) {
  const auto& task = *static_cast<const Task*>(receiver);
  const auto body = reinterpret_cast<Guarded>(reinterpret_cast<Code>(task.callee.inner));
  body(task.callee, arguments, task.result);
}

// Not static and returning void, so that il2cpp_runtime_invoke does nothing but call the invoker.
MethodInfo MakeTaskMethod() {
  Class* void_class = api.class_from_name.bare(api.get_corlib(), "System", "Void");
  return {.invoker = RunTask,
          .name = "zmeta",
          .klass = void_class,
          .return_type = api.class_get_type(void_class)};
}

// The type of IL2CPP's exceptions is private, so only IL2CPP's own `catch` can open one.
void Unwrap(Code rethrow, void* result) {
  const Guarded run = [](const Callee& self, void** /*arguments*/, void* /*result*/) {
    reinterpret_cast<Code>(self.code)();
  };
  GuardByInvoking({.code = reinterpret_cast<void*>(rethrow), .inner = AsInner(run)}, nullptr,
                  result);
}

}  // namespace

bool GuardByInvoking(const Callee& self, void** arguments, void* result) {
  static const MethodInfo kTaskMethod = MakeTaskMethod();
  Task task{self, result};
  Object* exception = nullptr;
  api.runtime_invoke(&kTaskMethod, &task, arguments, &exception);
  if (exception != nullptr) Store(result, exception);
  return exception == nullptr;
}

void UseGuardOfGame(void* exported) {
  guard = reinterpret_cast<Callee::Entry (*)(decltype(&Unwrap))>(exported)(Unwrap);
}

void FailWith(Object* exception) {
  std::array<char, 1024> text{};
  api.format_exception(exception, text.data(), text.size() - 1);
  const Root root = api.gchandle_new(exception, /*pinned=*/true);
  throw ManagedError(text.data(), {ShareRoot(root, api.gchandle_free)});
}

}  // namespace zmeta::host::il2cpp
