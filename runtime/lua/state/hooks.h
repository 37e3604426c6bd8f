// A Lua thread has one debug hook. This shares it between our tools and a script's own hook, on
// every coroutine of a state, present and future.
//
// While no tool listens, nothing of this is installed. While one does, `debug.sethook`,
// `debug.gethook` and `xlua.sethook` work as before, and cannot remove it.
#pragma once

#include <array>
#include <lua.hpp>
#include <vector>

namespace zmeta::lua {

// A feature: `environment.Get<Hooks>()`. Use it only on the thread that runs the state.
class Hooks {
 public:
  // An event goes to them in this order, and then to the script's hook.
  enum User { kLimit, kProfiler, kDebugger, kUserCount };

  struct Listener {
    // It is called as a lua_Hook is: it must not throw, but may raise a Lua error, and then the
    // later users miss that event. Lua calls no hook inside a hook or a finalizer.
    void (*function)(void* context, lua_State* L, lua_Debug* event) = nullptr;
    void* context = nullptr;
    int mask = 0;  // Of LUA_MASKCALL and the like. That one includes tail calls.
    // With LUA_MASKCOUNT, the instructions between events. Each thread counts for itself, by the
    // least period that anyone wants, so a longer period is rounded up to a multiple of that.
    int count = 0;
    // Further events that it hears where they are on, but does not turn on.
    int passive_mask = 0;
  };

  // Replaces the user's listener, and `{}` removes it. `L` is any thread of the state. This walks
  // Lua's whole heap, so call it when the mask changes and not for each call. A listener may call
  // it. It raises no Lua error.
  void Set(lua_State* L, User user, const Listener& listener);

  // Turns on calls, returns or lines for one thread, in place of those of the last such call, and
  // until the debugger's next Set. New coroutines inherit them. This walks only that thread's
  // frames, and only the debugger may use it.
  void SetForThread(lua_State* thread, int mask);

  // Gives one thread just the events that are wanted of it.
  void Refresh(lua_State* thread);

  // As lua_sethook, for a script's own hook.
  static void SetForScript(lua_State* thread, lua_Hook hook, int mask, int count);

 private:
  struct ScriptHook {
    lua_Hook hook = nullptr;
    int mask = 0;
    int count = 0;
    int counted = 0;
  };

  static void Dispatch(lua_State* L, lua_Debug* event);
  static lua_Hook GetForScript(lua_State* thread, int* mask, int* count);
  void Install(lua_State* thread, ScriptHook script, int own_mask);
  ScriptHook ScriptHookOf(lua_State* thread) const;

  std::array<Listener, kUserCount> listeners_;
  std::array<int, kUserCount> counted_{};
  // A thread's tag, less one, is the place here of the hook that a script has given it.
  std::vector<ScriptHook> script_hooks_;
  bool is_shared_ = false;
};

}  // namespace zmeta::lua
