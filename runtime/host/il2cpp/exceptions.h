// IL2CPP throws a managed exception as a C++ one, and its C++ runtime is seldom ours: it is MSVC's
// on Windows, and a second copy of libc++abi on Android. Neither runtime can catch the other's
// exceptions, or run its destructors. So two rules hold for all code that calls IL2CPP.
//
// 1. Whatever may throw a managed exception runs under the guard, which the game has compiled.
// 2. The frames between the guard and IL2CPP have no `try` and no destructor, and throw nothing.
#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/host/host.h"
#include "runtime/host/il2cpp/method_info.h"
#include "runtime/host/il2cpp/web_collector.h"

namespace zmeta::host::il2cpp {

// What runs under the guard. A Callee keeps it as its `inner`.
using Guarded = void (*)(const Callee& self, void** arguments, void* result);

inline Callee::Entry AsInner(Guarded body) {
  return reinterpret_cast<Callee::Entry>(reinterpret_cast<Code>(body));
}

// The guard of a Player that lacks game/zmeta_guard.cpp. It borrows the `try` of
// il2cpp_runtime_invoke, by invoking a MethodInfo of our own making.
bool GuardByInvoking(const Callee& self, void** arguments, void* result);

// Calls the Callee's `inner`, and gives a managed exception as any Callee does.
inline constinit Callee::Entry guard = GuardByInvoking;

// Takes the guard of game/zmeta_guard.cpp, given the address of that file's one export.
void UseGuardOfGame(void* exported);

// Returns the managed exception that `body()` throws, or null.
template <typename Body>
Object* CatchManaged(Body body) {
  const Guarded run = [](const Callee& self, void** /*arguments*/, void* /*result*/) {
    (*static_cast<Body*>(self.context))();
  };
  const FinalizersHeld held{};
  Object* exception = nullptr;
  guard({.inner = AsInner(run), .context = &body}, nullptr, &exception);
  return exception;
}

// Throws a ManagedError with the exception's type and message.
[[noreturn]] void FailWith(Object* exception);

// A function of IL2CPP's that may throw a managed exception. A call gives that as a ManagedError.
template <typename Signature>
struct Shielded;

template <typename Result, typename... Arguments>
struct Shielded<Result(Arguments...)> {
  Result operator()(Arguments... arguments) const {
    Result result{};
    if (Object* exception = CatchManaged([&] { result = bare(arguments...); })) FailWith(exception);
    return result;
  }

  // For a call that cannot throw, or that is under the guard already.
  Result (*bare)(Arguments...) = nullptr;
};

}  // namespace zmeta::host::il2cpp
