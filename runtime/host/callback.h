// Calls from C# into scripts. A delegate may outlive the state that made it and be called on any
// thread, so the way in is one function for the whole process.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <utility>

#include "runtime/host/object_layout.h"

namespace zmeta::host {

// How every object that holds a Lua value starts: a delegate's target, a LuaTable, and the like.
struct Holder {
  static Holder& Of(Object* pinned) { return *reinterpret_cast<Holder*>(BoxedValue(pinned)); }

  uint64_t id;
  Object* reach;  // While cycles are sought, it leads to the C# objects that the value reaches.
  union {
    Object* delegate;    // Of a delegate's target: the one that was made for it.
    uintptr_t identity;  // Of a LuaTable or a LuaFunction: its value's.
    uintptr_t turn;      // Of a waiting coroutine: how many waited before it.
  };
};

// Anything but kDone tells the host which exception to throw, unless one is in transit.
enum class CallbackOutcome : int32_t {
  kDone,
  kScriptError,  // ZLua.LuaScriptException, or System.Exception where ZLua.dll is absent.
  kDisposed,     // ObjectDisposedException
  kWrongThread,  // InvalidOperationException
};

// Each of `arguments` points to a value, as for a Callee, though a scalar has only its own size.
// They and `result` are on the C stack, and a scalar result has eight bytes.
// The handler neither throws nor jumps.
using CallbackHandler = CallbackOutcome (*)(uint64_t id, void** arguments, void* result);

// Set before the first delegate is made.
inline std::atomic<CallbackHandler> callback_handler;

// The message for the exception, left by this thread's last failed callback. Whoever copies it
// then calls FreeIfLarge.
inline std::u16string& CallbackFailure() {
  thread_local std::u16string message;
  return message;
}

// The root of an exception that passes between C# and the runtime beside a failure's status, or 0.
// The side that sees the status takes the root at once, and frees it.
inline constinit thread_local uintptr_t exception_in_transit = 0;
inline uintptr_t TakeExceptionInTransit() { return std::exchange(exception_in_transit, 0); }

}  // namespace zmeta::host
