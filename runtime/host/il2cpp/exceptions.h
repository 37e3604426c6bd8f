// IL2CPP throws a managed exception as a C++ one of a private type. A typed `catch` of it from
// another binary works under libstdc++ but not under libc++abi, so only IL2CPP's own `catch`, in
// il2cpp_runtime_invoke, can be trusted to unwrap it. We get there by invoking a MethodInfo of our
// own making. Other C++ exceptions pass through.
#pragma once

#include <type_traits>

#include "runtime/host/host.h"

namespace zmeta::host::il2cpp {

// Returns the managed exception that `body(context)` throws, or null.
Object* CatchManaged(void (*body)(void* context), void* context);

template <typename Body>
Object* CatchManaged(Body body) {
  return CatchManaged([](void* context) { (*static_cast<Body*>(context))(); }, &body);
}

// For a Callee's `catch (...)`, which costs a call nothing until it throws. Stores the exception
// being handled in `result` and returns false.
//
// Where IL2CPP and zmeta have different C++ runtimes, ours terminates if it catches the other's
// exception while it is handling one already. So no Callee is called from a `catch` block.
[[gnu::cold]] bool ReportCurrentException(void* result);

// Throws a ManagedError with the exception's type and message.
[[noreturn]] void FailWith(Object* exception);

// Returns what `body` does, but turns a managed exception into a ManagedError.
template <typename Body>
auto Shielded(Body body) {
  if constexpr (std::is_void_v<decltype(body())>) {
    if (Object* exception = CatchManaged(body)) FailWith(exception);
  } else {
    decltype(body()) result{};
    Shielded([&] { result = body(); });
    return result;
  }
}

}  // namespace zmeta::host::il2cpp
