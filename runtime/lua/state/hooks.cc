#include "runtime/lua/state/hooks.h"

#include "runtime/lua/state/environment.h"
#include "runtime/lua/vm/thread_hook.h"

namespace zmeta::lua {
namespace {

// Whether one who wants `mask` and `count` gets this event.
bool HearsEvent(int event, int period, int mask, int count, int& counted) {
  if ((mask & (event == LUA_HOOKTAILCALL ? LUA_MASKCALL : 1 << event)) == 0) return false;
  if (event != LUA_HOOKCOUNT) return true;
  const bool is_due = period >= count - counted;
  counted = is_due ? 0 : counted + period;
  return is_due;
}

}  // namespace

[[gnu::cold]] void Hooks::Set(lua_State* L, User user, const Listener& listener) {
  [[maybe_unused]] static const bool is_routed =
      (vm::RouteScriptHooks(SetForScript, GetForScript), true);
  listeners_[user] = listener;
  counted_[user] = 0;
  is_shared_ = false;
  for (const Listener& each : listeners_) is_shared_ |= each.function != nullptr;
  vm::ForEachThread(L, [&](lua_State* thread) {
    SetForThread(thread, user == kDebugger ? 0 : vm::OwnEventsOf(thread));
  });
}

void Hooks::SetForThread(lua_State* thread, int mask) {
  Install(thread, ScriptHookOf(thread), mask);
}

void Hooks::Refresh(lua_State* thread) { SetForThread(thread, vm::OwnEventsOf(thread)); }

[[gnu::cold]] void Hooks::SetForScript(lua_State* thread, lua_Hook hook, int mask, int count) {
  if (lua_gethook(thread) != Dispatch) return lua_sethook(thread, hook, mask, count);
  Environment::Find(thread)->Get<Hooks>().Install(thread, {hook, mask, count},
                                                  vm::OwnEventsOf(thread));
}

[[gnu::cold]] lua_Hook Hooks::GetForScript(lua_State* thread, int* mask, int* count) {
  if (lua_gethook(thread) != Dispatch) return lua_gethook(thread);
  const ScriptHook script = Environment::Find(thread)->Get<Hooks>().ScriptHookOf(thread);
  *mask = script.mask;
  *count = script.count;
  return script.hook;
}

[[gnu::cold]] Hooks::ScriptHook Hooks::ScriptHookOf(lua_State* thread) const {
  if (lua_gethook(thread) != Dispatch) {
    return {lua_gethook(thread), lua_gethookmask(thread), lua_gethookcount(thread)};
  }
  const int tag = vm::HookTagOf(thread);
  return tag == 0 ? ScriptHook{} : script_hooks_[tag - 1];
}

[[gnu::cold]] void Hooks::Install(lua_State* thread, ScriptHook script, int own_mask) {
  if (!is_shared_) return lua_sethook(thread, script.hook, script.mask, script.count);
  int tag = 0;
  if (script.hook == nullptr || script.mask == 0) {
    script = {};
  } else {
    for (const ScriptHook& known : script_hooks_) {
      if (known.hook == script.hook && known.mask == script.mask && known.count == script.count)
        break;
      ++tag;
    }
    if (static_cast<size_t>(tag++) == script_hooks_.size()) script_hooks_.push_back(script);
  }
  int mask = script.mask | own_mask;
  int count = (mask & LUA_MASKCOUNT) != 0 ? script.count : 0;
  for (const Listener& listener : listeners_) {
    if (listener.function == nullptr) continue;
    mask |= listener.mask;
    if ((listener.mask & LUA_MASKCOUNT) != 0 && (count == 0 || listener.count < count))
      count = listener.count;
  }
  vm::SetTaggedHook(thread, Dispatch, mask, count, own_mask, tag);
}

void Hooks::Dispatch(lua_State* L, lua_Debug* event) {
  Hooks& hooks = Environment::Find(L)->Get<Hooks>();
  const int period = lua_gethookcount(L);
  const int line = event->currentline;  // A listener's lua_getinfo may overwrite it.
  for (int user = 0; user < kUserCount; ++user) {
    const Listener& listener = hooks.listeners_[user];
    if (listener.function != nullptr &&
        HearsEvent(event->event, period, listener.mask | listener.passive_mask, listener.count,
                   hooks.counted_[user])) {
      listener.function(listener.context, L, event);
      event->currentline = line;
    }
  }
  if (const int tag = vm::HookTagOf(L); tag != 0) {
    ScriptHook& script = hooks.script_hooks_[tag - 1];
    if (HearsEvent(event->event, period, script.mask, script.count, script.counted))
      script.hook(L, event);
  }
}

}  // namespace zmeta::lua
