// The debug hook of a Lua thread, in more detail than Lua's API gives.
#pragma once

#include "runtime/lua/vm/private_headers.h"

// The patch makes `debug.sethook` and `debug.gethook` go through these, where they are not null.
extern "C" {
extern void (*luai_sethook)(lua_State* L, lua_Hook hook, int mask, int count);
extern lua_Hook (*luai_gethook)(lua_State* L, int* mask, int* count);
}

namespace zmeta::lua::vm {

// Lua reads only the low four bits of a thread's mask, and copies all of it to a new coroutine. So
// the rest can hold what coroutines inherit: the events that are wanted of this thread alone, and a
// tag.
inline constexpr int kOwnEventsShift = 4;
inline int OwnEventsOf(lua_State* L) { return (L->hookmask >> kOwnEventsShift) & 0xF; }
inline constexpr int kHookTagShift = 8;
inline int HookTagOf(lua_State* L) { return L->hookmask >> kHookTagShift; }

// As lua_sethook. But the hook stays though the mask is empty, and a count that is under way goes
// on if its period is the same.
inline void SetTaggedHook(lua_State* L, lua_Hook hook, int mask, int count, int own_events,
                          int tag) {
  const int left = L->basehookcount == count ? L->hookcount : count;
  lua_sethook(L, hook, mask, count);
  L->hook = hook;
  L->hookcount = left;
  L->hookmask = mask | (own_events << kOwnEventsShift) | (tag << kHookTagShift);
}

// Visits the main thread and every coroutine, dead ones too. `visit` must not allocate in Lua.
template <typename Visit>
void ForEachThread(lua_State* L, Visit visit) {
  visit(G(L)->mainthread);
  for (GCObject* object = G(L)->allgc; object != nullptr; object = object->next) {
    if (object->tt == LUA_VTHREAD && gco2th(object) != G(L)->mainthread) visit(gco2th(object));
  }
}

inline void RouteScriptHooks(decltype(luai_sethook) set, decltype(luai_gethook) get) {
  luai_sethook = set;
  luai_gethook = get;
}

}  // namespace zmeta::lua::vm
