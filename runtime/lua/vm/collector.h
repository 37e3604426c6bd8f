// What the patch tells of Lua's collector, and how that collector is driven.
#pragma once

#include <algorithm>
#include <cstddef>

#include "runtime/lua/vm/raw_table.h"

namespace zmeta::lua::vm {

enum class CollectorEvent {
  kStepped = LUAI_GCSTEPPED,
  kWillCollectFully = LUAI_GCWILLCOLLECT,
  kCollectedFully = LUAI_GCCOLLECTED,
  kSifting = LUAI_GCSIFT,  // See sifting.h.
};

// Lua calls `(watcher.*kOnEvent)(L, event)`, which must neither throw nor raise.
template <auto kOnEvent, typename Watcher>
void WatchCollector(lua_State* L, Watcher& watcher) {
  G(L)->pacer = &watcher;
  G(L)->oncollect = [](void* context, lua_State* thread, int event) {
    (static_cast<Watcher*>(context)->*kOnEvent)(thread, static_cast<CollectorEvent>(event));
  };
}

// Makes the state's one table for what C# holds. It is a root, but no script can find it.
inline Copy NewHeldRoot(lua_State* L) {
  lua_newtable(L);
  const Copy table(At(L, -1));
  G(L)->held = hvalue(table.slot().raw());
  Pop(L);
  return table;
}

// Whether a step is a collection of only the young objects.
inline bool IsGenerational(lua_State* L) { return G(L)->gckind == KGC_GEN; }
inline bool IsInMidCycle(lua_State* L) { return !IsGenerational(L) && G(L)->gcstate != GCSpause; }
// Whether the caller runs under a finalizer, where Lua cannot collect.
inline bool IsFinalizing(lua_State* L) { return (G(L)->gcstp & (GCSTPGC | GCSTPCLS)) != 0; }

// What survived the last cycle that covered the whole heap.
inline size_t LiveBytes(lua_State* L) { return G(L)->GCestimate; }

// Makes the collector take a step at its next chance, over about that many more bytes of the heap.
inline void Hurry(lua_State* L, size_t bytes) {
  constexpr size_t kBytesForEachOfDebt = LUAI_GCMUL;
  luaE_setdebt(G(L),
               std::max<l_mem>(G(L)->GCdebt, 1) + static_cast<l_mem>(bytes / kBytesForEachOfDebt));
}

// Gives it that chance. It may run finalizers.
inline void StepIfDue(lua_State* L) { luaC_checkGC(L); }

}  // namespace zmeta::lua::vm
