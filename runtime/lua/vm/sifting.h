// Lua's heap as the collector sees it at CollectorEvent::kSifting.
//
// A cycle that *sifts* leaves the held root for last. At that event, all that the other roots reach
// is marked, no script runs, and nothing of Lua's may be allocated. What is still unmarked when the
// event is over has its finalizers run and leaves weak tables, but is freed only if the held root
// no longer reaches it.
#pragma once

#include <cstring>

#include "runtime/lua/vm/userdata.h"

namespace zmeta::lua::vm {

using Collectable = GCObject;

// The next cycle that starts will sift.
inline void RequestSifting(lua_State* L) { G(L)->wantsift = 1; }
inline bool IsSiftingRequested(lua_State* L) { return G(L)->wantsift != 0; }

// Null for a value that is marked, or that can refer to nothing.
inline Collectable* Unmarked(Slot value) {
  const bool is_unmarked =
      iscollectable(value.raw()) && !value.is_string() && iswhite(gcvalue(value.raw()));
  return is_unmarked ? gcvalue(value.raw()) : nullptr;
}
inline Collectable* UnmarkedUserdata(const void* memory) {
  return iswhite(HeaderOf(memory)) ? obj2gco(HeaderOf(memory)) : nullptr;
}
inline bool IsMarked(Collectable* object) { return !iswhite(object); }

// Keep marks one value, and Spread then marks all that the kept values reach.
inline void Keep(lua_State* L, Slot value) {
  if (iscollectable(value.raw())) luaC_keep(G(L), gcvalue(value.raw()));
}
inline void Spread(lua_State* L) { luaC_spread(G(L)); }

template <typename Visit>
void ForEachUnmarkedFinalizable(lua_State* L, Visit visit) {
  for (GCObject* object = G(L)->finobj; object != nullptr; object = object->next) {
    if (iswhite(object)) visit(object);
  }
}

// Reports the references between unmarked objects, by the collector's own rules, to
// `on_reference(from, to)`.
template <typename OnReference>
class ReferenceFinder {
 public:
  ReferenceFinder(lua_State* L, OnReference on_reference)
      : global_(G(L)), on_reference_(on_reference) {}

  // In a marked table with weak keys, each key keeps its value.
  void SearchMarkedWeakTables() {
    for (GCObject* table = global_->ephemeron; table != nullptr; table = gco2t(table)->gclist) {
      SearchTable(table);
    }
  }

  void Search(Collectable* object) {
    switch (object->tt) {
      case LUA_VTABLE:
        return SearchTable(object);
      case LUA_VLCL:
        for (int i = 0; i < gco2lcl(object)->nupvalues; ++i) {
          if (const UpVal* upvalue = gco2lcl(object)->upvals[i]) Report(object, upvalue->v.p);
        }
        return;
      case LUA_VCCL:
        for (int i = 0; i < gco2ccl(object)->nupvalues; ++i) {
          Report(object, &gco2ccl(object)->upvalue[i]);
        }
        return;
      case LUA_VUSERDATA:
        ReportMetatable(object, gco2u(object)->metatable);
        for (int i = 0; i < gco2u(object)->nuvalue; ++i) Report(object, &gco2u(object)->uv[i].uv);
        return;
      case LUA_VTHREAD:
        for (StkId place = gco2th(object)->stack.p;
             place != nullptr && place < gco2th(object)->top.p; ++place) {
          Report(object, s2v(place));
        }
        return;
      default:
        return;
    }
  }

 private:
  void Report(Collectable* from, const TValue* value) {
    if (Collectable* to = Unmarked(Slot(value))) on_reference_(from, to);
  }
  void ReportMetatable(Collectable* from, Table* metatable) {
    if (metatable != nullptr && iswhite(metatable)) on_reference_(from, obj2gco(metatable));
  }

  void SearchTable(Collectable* object) {
    Table* table = gco2t(object);
    ReportMetatable(object, table->metatable);
    const TValue* mode = gfasttm(global_, table->metatable, TM_MODE);
    const char* weakness = mode && ttisshrstring(mode) ? getshrstr(tsvalue(mode)) : "";
    const bool keeps_keys = std::strchr(weakness, 'k') == nullptr;
    const bool keeps_values = std::strchr(weakness, 'v') == nullptr;

    const unsigned array_size = keeps_values ? luaH_realasize(table) : 0;
    for (unsigned i = 0; i < array_size; ++i) Report(object, &table->array[i]);
    for (int i = 0; i < allocsizenode(table); ++i) {
      const Node* node = gnode(table, i);
      if (isempty(gval(node))) continue;
      const TValue key{keyval(node), keytt(node)};
      if (keeps_keys) Report(object, &key);
      // Such a value lives while both its table and its key do. A reference can have only one
      // source, and the key is the one that a value often refers back to.
      Collectable* weak_key = keeps_keys ? nullptr : Unmarked(Slot(&key));
      if (keeps_values) Report(weak_key ? weak_key : object, gval(node));
    }
  }

  global_State* global_;
  OnReference on_reference_;
};

}  // namespace zmeta::lua::vm
