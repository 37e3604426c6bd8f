// Userdata that zmeta makes. The patch gives each userdata a byte for its kind, which no script or
// native module can set, and reports the freeing of some kinds. So ours need no tag and no
// finalizer.
#pragma once

#include <cstddef>

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// Any other userdata has the kind 0.
using Kind = uint8_t;
inline constexpr Kind kWatched = LUAI_WATCHED;  // A bit of the kind.

// Ours have no user values, so their memory lies at a fixed distance from their header.
inline constexpr size_t kUserdataHeaderSize = udatamemoffset(0);

inline Udata* HeaderOf(const void* memory) {
  auto* bytes = static_cast<std::byte*>(const_cast<void*>(memory));
  return reinterpret_cast<Udata*>(bytes - kUserdataHeaderSize);
}
inline void* MemoryOf(Udata* header) {
  return reinterpret_cast<std::byte*>(header) + kUserdataHeaderSize;
}

// The kind is 0 for a value that is no userdata. Only a value of another kind has its memory here.
inline Kind KindOf(Slot value) { return value.is_userdata() ? uvalue(value.raw())->kind : 0; }
inline void* MemoryOf(Slot userdata) { return MemoryOf(uvalue(userdata.raw())); }

inline Kind KindOf(const void* memory) { return HeaderOf(memory)->kind; }
inline void SetKind(void* memory, Kind kind) { HeaderOf(memory)->kind = kind; }

// For a userdata of any kind. Null unless the value is one with that metatable.
inline void* MemoryIfHasMetatable(Slot value, Slot metatable) {
  const bool matches =
      value.is_userdata() && uvalue(value.raw())->metatable == metatable.identity();
  return matches ? getudatamem(uvalue(value.raw())) : nullptr;
}

// Lua calls `kOnFree(watcher, memory)` as it frees a userdata of a watched kind. That happens
// inside any allocation of Lua's, so the function must neither use Lua nor fail.
template <auto kOnFree, typename Watcher>
void WatchUserdata(lua_State* L, Watcher& watcher) {
  G(L)->watcher = &watcher;
  G(L)->onfree = [](void* context, Udata* header) {
    kOnFree(*static_cast<Watcher*>(context), MemoryOf(header));
  };
}

// As luaC_newobj, which is left to collect and try again if there is no memory.
[[gnu::always_inline]] inline GCObject* NewUserdataObject(lua_State* L, size_t size) {
  global_State* global = G(L);
  auto* object = static_cast<GCObject*>(global->frealloc(global->ud, nullptr, LUA_TUSERDATA, size));
  if (object == nullptr) [[unlikely]]
    return luaC_newobj(L, LUA_VUSERDATA, size);
  global->GCdebt += static_cast<l_mem>(size);
  object->tt = LUA_VUSERDATA;
  object->marked = luaC_white(global);
  object->next = global->allgc;
  global->allgc = object;
  return object;
}

// Has Lua call the __gc of the userdata's metatable, unless that is `needless_finalizer`.
[[gnu::always_inline]] inline void NoteFinalizer(lua_State* L, Udata* header,
                                                 lua_CFunction needless_finalizer) {
  const TValue* finalizer = fasttm(L, header->metatable, TM_GC);
  if (finalizer != nullptr && !(ttislcf(finalizer) && fvalue(finalizer) == needless_finalizer)) {
    luaC_checkfinalizer(L, obj2gco(header), header->metatable);
  }
}

// Pushes a userdata of less than 64 KiB, which `fill(memory)` initializes. Lua may raise before
// that, and may run finalizers after it. The metatable's __gc is not called if it is
// `needless_finalizer`.
template <typename Fill>
[[gnu::always_inline]] inline void PushUserdata(lua_State* L, Kind kind, size_t size,
                                                Slot metatable, lua_CFunction needless_finalizer,
                                                Fill fill) {
  auto* header = reinterpret_cast<Udata*>(NewUserdataObject(L, sizeudata(0, size)));
  header->nuvalue = 0;
  header->kind = kind;
  header->shortlen = static_cast<unsigned short>(size);
  header->len = 0;
  header->metatable = hvalue(metatable.raw());
  setuvalue(L, s2v(L->top.p++), header);
  fill(MemoryOf(header));
  NoteFinalizer(L, header, needless_finalizer);
  luaC_checkGC(L);
}

// As lua_setmetatable, for one of our userdata, and with the same exception for its __gc.
inline void SetMetatable(lua_State* L, void* memory, Slot metatable,
                         lua_CFunction needless_finalizer) {
  Udata* header = HeaderOf(memory);
  header->metatable = hvalue(metatable.raw());
  luaC_objbarrier(L, header, header->metatable);
  NoteFinalizer(L, header, needless_finalizer);
}

// Pushes a userdata that Lua has not yet freed, unless the collector has already found it dead.
inline bool PushIfAlive(lua_State* L, const void* memory) {
  Udata* header = HeaderOf(memory);
  if (isdead(G(L), header)) return false;
  setuvalue(L, s2v(L->top.p++), header);
  return true;
}

}  // namespace zmeta::lua::vm
