// Lua closures as a reload leaves them. Only this folder uses it, and code_swap.cc gives the
// reasons.
#pragma once

#include "runtime/lua/vm/private_headers.h"

namespace zmeta::lua::vm {

// A forwarder's code only calls its one constant, which no compiled code has as a function.
inline bool IsForwarder(const LClosure& closure) {
  return closure.p->sizek == 1 && ttisLclosure(closure.p->k);
}

// The closure whose code runs when this one is called.
inline LClosure* BehindForwarders(LClosure* closure) {
  while (IsForwarder(*closure)) closure = clLvalue(closure->p->k);
  return closure;
}

inline LClosure* ClosureArgument(lua_State* L, int index) {
  luaL_argexpected(L, lua_isfunction(L, index) && !lua_iscfunction(L, index), index,
                   "Lua function");
  return static_cast<LClosure*>(const_cast<void*>(lua_topointer(L, index)));
}

inline void PushObject(lua_State* L, GCObject* object) {
  setgcovalue(L, s2v(L->top.p), object);
  ++L->top.p;
}

// Pushes a closure whose upvalues hold nil. It runs no finalizer.
inline LClosure* PushBlankClosure(lua_State* L, Proto* code, int upvalue_count) {
  LClosure* closure = luaF_newLclosure(L, upvalue_count);
  closure->p = code;
  PushObject(L, obj2gco(closure));
  luaF_initupvals(L, closure);
  return closure;
}

}  // namespace zmeta::lua::vm
