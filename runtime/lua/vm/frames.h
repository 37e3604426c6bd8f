// Call frames that we make ourselves, and the shortcuts that do without them.
#pragma once

#include <type_traits>

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// Makes the values from `function` up to the top the frame of a C function. Lua's stack must have
// LUA_MINSTACK free places, and a spare CallInfo.
inline void EnterFrame(lua_State* L, StkId function) {
  CallInfo* frame = L->ci->next;
  frame->func.p = function;
  frame->top.p = L->top.p + LUA_MINSTACK;
  frame->nresults = 0;
  frame->callstatus = CIST_C;
  L->ci = frame;
}

// Pops the frame's function too. None of its values may be one to be closed.
inline void LeaveFrame(lua_State* L) {
  L->top.p = L->ci->func.p;
  L->ci = L->ci->previous;
}

inline bool HasRoom(lua_State* L, int count) { return L->top.p + count < L->stack_last.p; }

// Lua is about to call one of our closures as the __index, __newindex or an operator of a value,
// and lets the closure's shortcut do that work instead. `Last` is the place of the result, or the
// new value. A shortcut has no frame until it makes one. Until then it must leave the stack alone,
// and cannot fail.
template <typename Last>
class Access {
 public:
  // A step that a shortcut ends with. It takes an Access apart, so that all of it stays in
  // registers and the call is a jump.
  struct Step {
    void (*function)(lua_State*, const TValue*, const TValue*, Last, const TValue*, void*);
    void* context;
  };
  template <auto kFunction, typename Context>
  static Step StepOf(Context* context) {
    return {RunStep<kFunction, Context>, context};
  }
  void EndWith(const Step& step) const {
    step.function(L_, owner_, key_, last_, closure_, step.context);
  }

  Access(lua_State* L, const TValue* owner, const TValue* key, Last last, const TValue* closure)
      : L_(L), closure_(closure), owner_(owner), key_(key), last_(last) {}

  lua_State* state() const { return L_; }
  Slot upvalue(int number) const { return Slot(&clCvalue(closure_)->upvalue[number - 1]); }
  Slot owner() const { return Slot(owner_); }
  Slot key() const { return Slot(key_); }
  Slot value() const { return Slot(last_); }

  // Calls the closure, which must not yield.
  void Decline() const { EndWith(StepOf<CallClosure, void>(nullptr)); }

  void Answer(Slot value) const { setobj2s(L_, last_, value.raw()); }

  // Runs `body()` in the frame that the closure would have had, so it may do anything but yield.
  // For a reading, it must push the answer.
  template <typename Body>
  [[gnu::always_inline]] void RunInFrame(Body body) const {
    constexpr int kCount = kIsReading ? 3 : 4;
    lua_State* L = L_;
    if (L->ci->next == nullptr || !HasRoom(L, kCount + LUA_MINSTACK)) [[unlikely]]
      return CallAsLuaDoes();
    StkId function = L->top.p;
    setobj2s(L, function, closure_);
    setobj2s(L, function + 1, owner_);
    setobj2s(L, function + 2, key_);
    L->top.p = function + kCount;
    EnterFrame(L, function);
    if constexpr (kIsReading) {
      const ptrdiff_t result = savestack(L, last_);
      body();
      setobjs2s(L, restorestack(L, result), L->top.p - 1);
    } else {
      setobj2s(L, function + 3, last_);
      body();
    }
    LeaveFrame(L);
  }

 private:
  static constexpr bool kIsReading = std::is_same_v<Last, StkId>;

  template <auto kFunction, typename Context>
  [[gnu::noinline]] static void RunStep(lua_State* L, const TValue* owner, const TValue* key,
                                        Last last, const TValue* closure, void* context) {
    kFunction(Access(L, owner, key, last, closure), static_cast<Context*>(context));
  }
  [[gnu::always_inline]] static void CallClosure(Access access, void* /*context*/) {
    lua_State* L = access.L_;
    const lua_CFunction function = clCvalue(access.closure_)->f;
    access.RunInFrame([&] {
      const int count = function(L);
      if (kIsReading && count != 1) count == 0 ? PushNil(L) : Pop(L, count - 1);
    });
  }
  void CallAsLuaDoes() const {
    if constexpr (kIsReading) {
      luaT_callTMres(L_, closure_, owner_, key_, last_);
    } else {
      luaT_callTM(L_, closure_, owner_, key_, last_);
    }
  }

  lua_State* L_;
  const TValue* closure_;
  const TValue* owner_;
  const TValue* key_;
  Last last_;
};
using Reading = Access<StkId>;
using Writing = Access<const TValue*>;

// The shortcut of a closure that has nothing to skip but the making of Lua's own frame.
template <typename Last>
void CallInOurFrame(Access<Last> access) {
  access.Decline();
}

// Gives the C closure on top of the stack its shortcuts. A script may put a closure under any
// event's name, so it needs both.
template <void (*kRead)(Reading) = CallInOurFrame, void (*kWrite)(Writing) = CallInOurFrame>
void SetShortcut(lua_State* L) {
  static constexpr luai_Shortcut kShortcut{[](auto... parts) { kRead(Reading(parts...)); },
                                           [](auto... parts) { kWrite(Writing(parts...)); }};
  clCvalue(s2v(L->top.p - 1))->shortcut = &kShortcut;
}

// The running C closure is `function` from now on. The two must do the same.
inline void ReplaceRunningFunction(lua_State* L, lua_CFunction function) {
  clCvalue(s2v(L->ci->func.p))->f = function;
}

// As lua_call, with a fixed count of results. The usual call of a Lua function goes straight into
// the interpreter.
[[gnu::always_inline]] inline void Call(lua_State* L, int argument_count, int result_count) {
  StkId function = L->top.p - argument_count - 1;
  CallInfo* frame = L->ci->next;
  const Proto* code = ttisLclosure(s2v(function)) ? getproto(s2v(function)) : nullptr;
  if (code == nullptr || frame == nullptr || argument_count < code->numparams ||
      !HasRoom(L, code->maxstacksize) || getCcalls(L) + 1 >= LUAI_MAXCCALLS) [[unlikely]] {
    return luaD_callnoyield(L, function, result_count);
  }
  frame->func.p = function;
  frame->top.p = function + 1 + code->maxstacksize;
  frame->nresults = static_cast<short>(result_count);
  frame->callstatus = CIST_FRESH;
  frame->u.l.savedpc = code->code;
  L->ci = frame;
  L->nCcalls += nyci;
  luaV_execute(L, frame);
  L->nCcalls -= nyci;
}

// The stack room that Protect needs.
inline constexpr int kRoomToProtect = 4 + LUA_MINSTACK;

// Runs `body(L)` in protected mode, in a frame that holds `value`, with `handler` as the message
// handler. If it fails, two values are left on the stack: the handler's note, or nil if the
// handler did not see the error, and then its result.
template <typename Body>
[[gnu::always_inline]] inline bool Protect(lua_State* L, lua_CFunction handler, Slot value,
                                           Body body) {
  StkId top = L->top.p;
  const ptrdiff_t function = savestack(L, top + 1);
  setnilvalue(s2v(top));
  setfvalue(s2v(top + 1), handler);
  setobj2s(L, top + 2, value.raw());
  L->top.p = top + 3;
  const Pfunc run = [](lua_State* state, void* context) {
    if (state->ci->next == nullptr) [[unlikely]]
      luaE_extendCI(state, /*err=*/1);
    EnterFrame(state, state->top.p - 2);
    (*static_cast<const Body*>(context))(state);
    LeaveFrame(state);
    Pop(state);  // The note.
  };
  const int status = luaD_pcall(L, run, &body, function, function);
  if (status == LUA_OK) [[likely]]
    return true;
  // The note may be of an earlier error, whose unwinding ran out of memory.
  if (status != LUA_ERRRUN) setnilvalue(s2v(L->top.p - 2));
  return false;
}

// For a handler of Protect, which pops its note. A script can find the handler and call it, so the
// note is dropped unless that is the handler in force.
inline void PopNote(lua_State* L, lua_CFunction handler) {
  Pop(L);
  if (L->errfunc == 0) return;
  StkId function = restorestack(L, L->errfunc);
  if (ttislcf(s2v(function)) && fvalue(s2v(function)) == handler) {
    setobjs2s(L, function - 1, L->top.p);
  }
}

}  // namespace zmeta::lua::vm
