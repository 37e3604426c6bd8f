// Call frames that we make ourselves, and the shortcuts that do without them.
#pragma once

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

inline bool HasRoom(lua_State* L, int count) { return L->stack_last.p - L->top.p > count; }

// Lua is about to call one of our closures as the __index or __newindex of a value, and first lets
// the closure's shortcut do the same work with less. A shortcut may push one value.
class Access {
 public:
  Access(lua_State* L, CClosure* closure, const TValue* owner, const TValue* key)
      : L_(L), closure_(closure), owner_(owner), key_(key) {}

  lua_State* state() const { return L_; }
  Slot upvalue(int number) const { return Slot(&closure_->upvalue[number - 1]); }
  Slot owner() const { return Slot(owner_); }
  Slot key() const { return Slot(key_); }

 protected:
  bool CanEnterFrame() const { return L_->ci->next != nullptr && HasRoom(L_, 4 + LUA_MINSTACK); }
  // Pushes the closure, the owner and the key, and returns the place of the first.
  StkId PushCall() const {
    StkId function = L_->top.p;
    setclCvalue(L_, s2v(function), closure_);
    setobj2s(L_, function + 1, owner_);
    setobj2s(L_, function + 2, key_);
    L_->top.p = function + 3;
    return function;
  }

  lua_State* L_;

 private:
  CClosure* closure_;
  const TValue* owner_;
  const TValue* key_;
};

// The functions that return a bool give what the shortcut should return: false if it has declined.
class Reading : public Access {
 public:
  Reading(const Access& access, StkId result) : Access(access), result_(result) {}

  bool Answer(Slot value) const {
    setobj2s(L_, result_, value.raw());
    return true;
  }
  // Pops the answer.
  bool AnswerWithTop() const { return Answer(Slot(s2v(--L_->top.p))); }
  // Runs `push_answer()` in the frame that the closure would have had, so it may do anything.
  template <typename Body>
  [[gnu::always_inline]] bool AnswerInFrame(Body push_answer) const {
    if (!CanEnterFrame()) return false;
    const ptrdiff_t result = savestack(L_, result_);
    EnterFrame(L_, PushCall());
    push_answer();
    setobjs2s(L_, restorestack(L_, result), L_->top.p - 1);
    LeaveFrame(L_);
    return true;
  }

 private:
  StkId result_;
};

class Writing : public Access {
 public:
  Writing(const Access& access, const TValue* value) : Access(access), value_(value) {}

  Slot value() const { return Slot(value_); }
  template <typename Body>
  [[gnu::always_inline]] bool DoInFrame(Body body) const {
    if (!CanEnterFrame()) return false;
    StkId function = PushCall();
    Push(L_, value());
    EnterFrame(L_, function);
    body();
    LeaveFrame(L_);
    return true;
  }

 private:
  const TValue* value_;
};

template <typename Kind>
bool Decline(const Kind& /*access*/) {
  return false;
}

// Gives the C closure on top of the stack a shortcut. A script may put the closure under the other
// event's name, so the function for that event must decline.
template <bool (*kRead)(const Reading&), bool (*kWrite)(const Writing&)>
void SetShortcut(lua_State* L) {
  static constexpr luai_Shortcut kShortcut{
      [](lua_State* state, CClosure* closure, const TValue* owner, const TValue* key,
         StkId result) -> int {
        return kRead({{state, closure, owner, key}, result});
      },
      [](lua_State* state, CClosure* closure, const TValue* owner, const TValue* key,
         const TValue* value) -> int {
        return kWrite({{state, closure, owner, key}, value});
      }};
  clCvalue(s2v(L->top.p - 1))->shortcut = &kShortcut;
}

// As lua_call, with a fixed count of results.
inline void Call(lua_State* L, int argument_count, int result_count) {
  luaD_callnoyield(L, L->top.p - argument_count - 1, result_count);
}

// The stack room that Protect needs.
inline constexpr int kRoomToProtect = 2 + LUA_MINSTACK;

// Runs `body(L)` in protected mode and in an empty frame, with `handler` as the message handler. If
// it fails, the handler's result is left on the stack.
template <typename Body>
[[gnu::always_inline]] inline bool Protect(lua_State* L, lua_CFunction handler, Body body) {
  const ptrdiff_t function = savestack(L, L->top.p);
  setfvalue(s2v(L->top.p++), handler);
  const Pfunc run = [](lua_State* state, void* context) {
    if (state->ci->next == nullptr) luaE_extendCI(state, /*err=*/1);
    EnterFrame(state, state->top.p - 1);
    (*static_cast<Body*>(context))(state);
    LeaveFrame(state);
  };
  return luaD_pcall(L, run, &body, function, function) == LUA_OK;
}

}  // namespace zmeta::lua::vm
