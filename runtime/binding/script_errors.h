// The exceptions that stand for Lua errors. runtime/managed/ScriptErrors.cs is the other side.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/host/managed_error.h"

namespace zmeta {

// An IL2CPP Player that lacks ZLua.dll has no such exceptions, so there an error is only its text.
class ScriptErrors {
 public:
  explicit ScriptErrors(host::Host& host) : host_(host) {}

  // Throws the ManagedError for what a call of C# has thrown.
  [[noreturn]] void FailWith(host::Handle exception);

  // These two make a LuaScriptException, or null if they cannot. `cause` and `holder` may lead to
  // null. The second is for several failures at once, and its cause is an AggregateException.
  host::SharedRoot Wrap(std::string_view message, host::Handle cause, host::Handle holder);
  host::SharedRoot Combine(std::string_view message, std::span<const host::SharedRoot> failures);

 private:
  enum Function { kWrap, kCombine, kHolderOf, kCauseOf, kDescribe, kFunctionCount };

  // The result is null if the function is absent or throws.
  void Call(Function function, host::Object** result, host::Handle first,
            host::Handle second = nullptr, host::Handle third = nullptr);
  host::SharedRoot Make(Function function, std::string_view message, host::Handle second,
                        host::Handle third);
  host::Class* FindClass();

  host::Host& host_;
  std::optional<host::Class*> class_;  // Empty until it is first needed.
  std::array<host::Callee, kFunctionCount> callees_{};
};

}  // namespace zmeta
