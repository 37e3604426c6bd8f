#include "runtime/host/il2cpp/exceptions.h"

#include <array>

#include "runtime/host/il2cpp/api.h"
#include "runtime/host/managed_error.h"

namespace zmeta::host::il2cpp {
namespace {

struct Task {
  void (*body)(void* context);
  void* context;
};

void RunTask(Code /*code*/, const MethodInfo* /*method*/, void* receiver, void** /*arguments*/,
             void* /*result*/) {
  const auto& task = *static_cast<const Task*>(receiver);
  task.body(task.context);
}

// Not static and returning void, so that il2cpp_runtime_invoke does nothing but call the invoker.
MethodInfo MakeTaskMethod() {
  Class* void_class = api.class_from_name(api.get_corlib(), "System", "Void");
  return {.invoker = RunTask,
          .name = "zmeta",
          .klass = void_class,
          .return_type = api.class_get_type(void_class)};
}

}  // namespace

Object* CatchManaged(void (*body)(void* context), void* context) {
  static const MethodInfo kTaskMethod = MakeTaskMethod();
  Task task{body, context};
  Object* exception = nullptr;
  api.runtime_invoke(&kTaskMethod, &task, nullptr, &exception);
  return exception;
}

bool ReportCurrentException(void* result) {
  Store(result, CatchManaged([] { throw; }));
  return false;
}

void FailWith(Object* exception) {
  std::array<char, 1024> text{};
  api.format_exception(exception, text.data(), text.size() - 1);
  const Root root = api.gchandle_new(exception, /*pinned=*/true);
  throw ManagedError(text.data(), {ShareRoot(root, api.gchandle_free)});
}

}  // namespace zmeta::host::il2cpp
