// Lua tells one function of each error as it is raised. This shares that between the tools.
#pragma once

#include <array>

#include "runtime/lua/state/environment.h"
#include "runtime/lua/vm/call_stack.h"
#include "runtime/lua/vm/collector.h"

namespace zmeta::devtools {

// A feature of the Environment.
class ErrorWatchers {
 public:
  // They are told in this order, and never inside a finalizer.
  enum User { kProfiler, kDebugger, kUserCount };
  // The function that failed is still on the stack, and the error's value is on top.
  using Watcher = void (*)(lua_State* L, lua::Environment& environment);

  // Null removes the user's watcher.
  void Set(lua_State* L, User user, Watcher watcher) {
    watchers_[user] = watcher;
    lua::vm::WatchErrors(L, watchers_ == decltype(watchers_){} ? nullptr : Dispatch);
  }

 private:
  static void Dispatch(lua_State* L) {
    if (lua::vm::IsFinalizing(L)) return;
    lua::Environment& environment = *lua::Environment::Find(L);
    for (const Watcher watcher : environment.Get<ErrorWatchers>().watchers_) {
      if (watcher != nullptr) watcher(L, environment);
    }
  }

  std::array<Watcher, kUserCount> watchers_{};
};

}  // namespace zmeta::devtools
