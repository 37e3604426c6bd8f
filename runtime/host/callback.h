// Calls from C# into scripts. A delegate may outlive the state that made it and be called on any
// thread, so the way in is one function for the whole process.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace zmeta::host {

// Anything but kDone tells the host which exception to throw.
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

// The message for the exception, left by this thread's last failed callback.
inline std::u16string& CallbackFailure() {
  thread_local std::u16string message;
  return message;
}

}  // namespace zmeta::host
