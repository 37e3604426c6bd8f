// zmeta inside one Lua state.
#pragma once

#include <functional>
#include <lua.hpp>
#include <memory>
#include <string_view>

#include "runtime/binding/binder.h"
#include "runtime/lua/delegates/held_requests.h"
#include "runtime/lua/delegates/ownership.h"
#include "runtime/lua/heaps/block_pool.h"
#include "runtime/lua/sandbox/sandbox.h"

namespace zmeta::lua {

class Dialect;
class Environment;
class HeldValues;

// Two lua_CFunctions, which state/hints.h describes.
int ExplainError(lua_State* L);
int ListNames(lua_State* L);

// Raises the error for a zmeta_callback that has just failed: the exception that it has left in
// transit, or else its reply.
int RaiseFailureOfService(lua_State* L, const char* subject, std::string_view reply);

// A Lua state with the standard libraries, and with our allocator.
class OwnLuaState {
 public:
  OwnLuaState();
  OwnLuaState(const OwnLuaState&) = delete;
  OwnLuaState& operator=(const OwnLuaState&) = delete;
  ~OwnLuaState();

  lua_State* get() const { return L_; }

 private:
  BlockPool pool_;
  lua_State* L_;
};

class Runtime {
 public:
  Runtime(Binder& binder, DialectName dialect);
  // Only after the Lua state is closed, since its finalizers still come here.
  ~Runtime();

  // Sets the dialect's globals. Throws if Lua runs out of memory.
  void Install(lua_State* L);

  // Makes it a sandbox, before any script has run.
  void Confine(const SandboxSettings& settings);
  bool is_sandbox() const;

  // Runs `body` on an empty stack. It may raise, and must not throw. Its error is thrown with a
  // traceback.
  void Protect(const std::function<void(lua_State*)>& body);

  // Does a step of collection, resumes the coroutines whose tasks are done, and counts those that
  // still wait. If any of them failed, it then throws their errors.
  void Tick(size_t& waiting);
  void CollectCycles();
  void Reload(const char* module);
  // Lets a debugger that has just been started see this state before its next Tick.
  void ShowToDebugger();
  // As ProfilerTool's `start` and `stop`.
  void StartProfiler(const char* file);
  const char* StopProfiler();

  // The id by which ZLua.dll reaches the globals. From now on, Protect and Tick also leave an
  // exception in transit when a script fails.
  uint64_t HoldGlobals();

  // Its delegates throw ObjectDisposedException from now on.
  void RevokeDelegates();

  // Only a state of the xLua dialect may move while its thread lives.
  Ownership& ownership() const;

  // From Install until lua_close. After that its delegates throw ObjectDisposedException.
  bool is_lua_open() const;
  // Whether a script is under the caller, or is about to be.
  bool is_running() const;

 private:
  // Throws if the Lua state is closed.
  lua_State* RunningThread() const;
  // The same, for a call from the host.
  lua_State* BeginCall() const;

  std::unique_ptr<Environment> environment_;
  std::unique_ptr<Dialect> dialect_;
  HeldValues& held_;
  bool is_driven_by_csharp_ = false;
};

}  // namespace zmeta::lua
