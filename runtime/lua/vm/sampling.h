// What the profiler reads of a Lua state, and how another thread asks that state for a sample.
#pragma once

#include <cstddef>

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// The compiled code of a Lua function, which all its closures share.
class Code {
 public:
  static constexpr size_t kBlockSize = sizeof(Proto);

  Code() = default;
  // It exists only for a Lua function.
  explicit Code(Slot value)
      : proto_(ttisLclosure(value.raw()) ? clLvalue(value.raw())->p : nullptr) {}

  // The living code that has that place, if any. This walks Lua's heap, newest first.
  static Code Around(lua_State* L, const void* place) {
    for (GCObject* object = G(L)->allgc; object != nullptr; object = object->next) {
      if (object->tt != LUA_VPROTO || isdead(G(L), object)) continue;
      if (Code(gco2p(object)).Has(place)) return Code(gco2p(object));
    }
    return {};
  }

  bool exists() const { return proto_ != nullptr; }
  // The address of its block.
  const void* identity() const { return proto_; }
  // As lua_Debug's `source`. Stripped bytecode has none.
  std::string_view source() const {
    const TString* source = proto_->source;
    return source ? std::string_view(getstr(source), tsslen(source)) : "=?";
  }
  int line() const { return proto_->linedefined; }

  const void* start() const { return proto_->code; }
  bool Has(const void* place) const {
    return reinterpret_cast<uintptr_t>(place) - reinterpret_cast<uintptr_t>(proto_->code) <=
           proto_->sizecode * sizeof(Instruction);
  }

 private:
  explicit Code(const Proto* proto) : proto_(proto) {}

  const Proto* proto_ = nullptr;
};

// One call on a thread's stack.
class CallFrame {
 public:
  static constexpr size_t kBlockSize = sizeof(CallInfo);

  static CallFrame InnermostOf(lua_State* thread) { return CallFrame(thread->ci); }

  // False below the outermost call.
  bool exists() const { return frame_->previous != nullptr; }
  CallFrame caller() const { return CallFrame(frame_->previous); }
  bool operator==(const CallFrame& other) const { return frame_ == other.frame_; }
  Slot function() const { return Slot(s2v(frame_->func.p)); }

  // What the caller's code calls the function, or else a local that holds it. Null if none does.
  const char* FindName(lua_State* thread) const {
    lua_Debug info;
    info.i_ci = frame_;
    lua_getinfo(thread, "n", &info);
    const std::string_view kind = info.namewhat;
    const bool is_name = kind == "global" || kind == "local" || kind == "method" ||
                         kind == "field" || kind == "upvalue";
    return is_name && std::string_view(info.name) != "?" ? info.name : FindLocalName(thread);
  }

 private:
  explicit CallFrame(CallInfo* frame) : frame_(frame) {}

  const char* FindLocalName(lua_State* thread) const {
    constexpr int kMostFrames = 8;
    CallFrame outer = caller();
    for (int i = 0; i < kMostFrames && outer.exists(); ++i, outer = outer.caller()) {
      if (!isLua(outer.frame_)) continue;
      StkId place = nullptr;
      for (int n = 1; const char* name = luaG_findlocal(thread, outer.frame_, n, &place); ++n) {
        if (*name != '(' && luaV_rawequalobj(s2v(place), function().raw())) return name;
      }
    }
    return nullptr;
  }

  CallInfo* frame_;
};

inline constexpr size_t kThreadBlockSize = LUA_EXTRASPACE + sizeof(lua_State);
// The block that lua_close frees last.
inline const void* BlockOfState(lua_State* main_thread) { return lua_getextraspace(main_thread); }

// RunningThread is what lies there, for as long as the state is open.
inline lua_State* const* PlaceOfRunningThread(lua_State* L) { return &G(L)->running; }

// Lua does not note who has resumed a coroutine. But the C function that has done so holds it, as
// an argument or an upvalue. This visits each such coroutine that has calls under way.
template <typename Visit>
void ForEachResumedBy(lua_State* thread, Visit visit) {
  const auto consider = [&](const TValue* value) {
    if (!ttisthread(value)) return;
    lua_State* other = thvalue(value);
    if (other->status == LUA_OK && other->ci != &other->base_ci) visit(other);
  };
  if (isLua(thread->ci)) return;
  constexpr ptrdiff_t kMostValues = 16;
  StkId function = thread->ci->func.p;
  if (ttisCclosure(s2v(function))) consider(&clCvalue(s2v(function))->upvalue[0]);
  for (StkId place = function + 1; place < thread->top.p && place - function <= kMostValues;
       ++place) {
    consider(s2v(place));
  }
}

// Another thread may call the rest while the state runs, as Lua lets a signal handler call
// lua_sethook. It must keep Lua from freeing threads and frames meanwhile. Each reads single words,
// whose values may be out of date at once, and only InterruptAtNextCall writes one.

template <typename Word>
Word Glimpse(const Word& word) {
  return __atomic_load_n(&word, __ATOMIC_RELAXED);
}

// Null if no script runs, and nothing that a script has called.
inline lua_State* GlimpseBusyThread(lua_State* main_thread) {
  lua_State* running = __atomic_load_n(&G(main_thread)->running, __ATOMIC_ACQUIRE);
  const bool is_idle = running == main_thread && Glimpse(running->ci) == &running->base_ci;
  return is_idle ? nullptr : running;
}

// A place in the code of the running Lua function, for Code::Around. Null in a C function.
inline const void* GlimpseCodePlace(lua_State* thread) {
  const CallInfo* frame = __atomic_load_n(&thread->ci, __ATOMIC_ACQUIRE);
  return (Glimpse(frame->callstatus) & CIST_C) == 0 ? Glimpse(frame->u.l.savedpc) : nullptr;
}

inline constexpr int kInterruptEvents = LUA_MASKCALL | LUA_MASKRET;

// If that is the thread's hook, it is called at the next call or return. Lua looks at the mask
// there in any case, so this costs nothing until it is done.
inline void InterruptAtNextCall(lua_State* thread, lua_Hook hook) {
  if (Glimpse(*const_cast<lua_Hook*>(&thread->hook)) != hook) return;
  __atomic_fetch_or(&thread->hookmask, kInterruptEvents, __ATOMIC_SEQ_CST);
}

}  // namespace zmeta::lua::vm
