// Gives a Lua function other code while it stays the same value, so that all its holders follow.
//
// A closure takes the new code and upvalues in place if it has room for them and is not running.
// Otherwise it becomes a *forwarder*, whose code makes a tail call of a new closure.
//
// A frame finds its code through the function in its stack slot, so a running frame gets a
// *stand-in* there, which is a copy of the closure as it was. But a luaV_execute that is waiting
// for a call to return still has the original's address, and reads its upvalues and its nested
// functions. So a forwarder keeps both as they were for ever, and the stand-in keeps the original
// alive in one further upvalue.
//
// Nothing here runs a finalizer or a script. An allocation may cause an emergency collection, so
// each object in use is on the stack.
#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/lua/vm/forwarders.h"
#include "runtime/lua/vm/reloading.h"

namespace zmeta::lua::vm {
namespace {

// The argument of each function here, and the set that it makes.
constexpr int kSubject = 1;
constexpr int kFound = 2;

// Null unless the closure is a stand-in. One that has lost upvalues in place has null after them.
LClosure* OriginalOf(const LClosure& closure) {
  const int count = closure.p->sizeupvalues;
  if (IsForwarder(closure) || closure.nupvalues <= count || closure.upvals[count] == nullptr) {
    return nullptr;
  }
  return clLvalue(closure.upvals[count]->v.p);
}

// False for what a failed or unfinished `load` has left, and for what only this file may touch.
bool IsOrdinaryClosure(GCObject* object) {
  if (object->tt != LUA_VLCL) return false;
  const LClosure& closure = *gco2lcl(object);
  if (closure.p == nullptr || closure.p->sizeupvalues > closure.nupvalues) return false;
  for (int i = 0; i < closure.p->sizeupvalues; ++i) {
    if (closure.upvals[i] == nullptr) return false;
  }
  return !IsForwarder(closure) && OriginalOf(closure) == nullptr;
}

const TValue* SubjectOf(lua_State* L) { return s2v(L->ci->func.p + kSubject); }

bool IsKeyOfSubject(lua_State* L, const TValue* key) {
  return (ttistable(key) || ttisLclosure(key)) && !isempty(luaH_get(hvalue(SubjectOf(L)), key));
}

bool IsKeyOfSubject(lua_State* L, GCObject* object) {
  TValue key;
  setgcovalue(L, &key, object);
  return IsKeyOfSubject(L, &key);
}

void AddToFound(lua_State* L, GCObject* object) {
  PushObject(L, object);
  lua_pushboolean(L, 1);
  lua_rawset(L, kFound);
}

// Makes the set of the objects that `is_wanted`, from the newest up to the marker, if any. Lua
// lists the objects that have a finalizer apart. The marker has one, so it ends that list, and its
// metatable ends the other.
int Find(lua_State* L, const Table* marker, bool (*is_wanted)(lua_State*, GCObject*)) {
  lua_settop(L, kSubject);
  lua_newtable(L);
  for (GCObject* const* list : {&G(L)->allgc, &G(L)->finobj}) {
    for (GCObject* object = *list; object != nullptr; object = object->next) {
      const Table* table = object->tt == LUA_VTABLE ? gco2t(object) : nullptr;
      if (marker != nullptr && table != nullptr && (table == marker || table == marker->metatable))
        break;
      if (isdead(G(L), object) || !is_wanted(L, object)) continue;
      AddToFound(L, object);
    }
  }
  return 1;
}

bool HoldsKeyOfSubject(lua_State* L, GCObject* object) {
  if (IsOrdinaryClosure(object)) {
    const LClosure& closure = *gco2lcl(object);
    return std::any_of(closure.upvals, closure.upvals + closure.p->sizeupvalues,
                       [L](const UpVal* upvalue) { return IsKeyOfSubject(L, upvalue->v.p); });
  }
  if (object->tt != LUA_VTABLE) return false;
  Table* table = gco2t(object);
  if (table == G(L)->held || table == hvalue(SubjectOf(L))) return false;
  if (table->metatable != nullptr && IsKeyOfSubject(L, obj2gco(table->metatable))) return true;
  for (unsigned int i = luaH_realasize(table); i-- > 0;) {
    if (IsKeyOfSubject(L, &table->array[i])) return true;
  }
  for (int i = 0; i < sizenode(table); ++i) {
    const Node* node = gnode(table, i);
    if (isempty(gval(node))) continue;
    if (IsKeyOfSubject(L, gval(node))) return true;
    if (keyiscollectable(node) && IsKeyOfSubject(L, gckey(node))) return true;
  }
  return false;
}

void SetUpvalue(lua_State* L, LClosure* closure, int index, UpVal* upvalue) {
  closure->upvals[index] = upvalue;
  if (upvalue != nullptr) luaC_objbarrier(L, closure, upvalue);
}

void SetCode(lua_State* L, LClosure* closure, Proto* code) {
  closure->p = code;
  luaC_objbarrier(L, closure, code);
}

// A thread needs no barrier, since the collector visits it again at the end of each cycle.
void GiveStandIn(lua_State* L, CallInfo& frame, LClosure* original) {
  Proto* code = original->p;
  const int count = code->sizeupvalues;
  if (count == MAXUPVAL) luaL_error(L, "a running function has too many upvalues to be reloaded");
  LClosure* stand_in = PushBlankClosure(L, code, count + 1);
  for (int i = 0; i < count; ++i) SetUpvalue(L, stand_in, i, original->upvals[i]);
  setclLvalue(L, stand_in->upvals[count]->v.p, original);
  luaC_objbarrier(L, stand_in->upvals[count], original);
  setclLvalue2s(L, frame.func.p, stand_in);
  // A function with `...` has moved up the stack, and a hook sees its first place as it returns.
  const ptrdiff_t shift = code->is_vararg != 0 ? frame.u.l.nextraargs + code->numparams + 1 : 0;
  if (shift > 0 && shift < frame.func.p - frame.previous->func.p) {
    TValue* first = s2v(frame.func.p - shift);
    if (ttisLclosure(first) && clLvalue(first) == original) setclLvalue(L, first, stand_in);
  }
  lua_pop(L, 1);
}

// Adds the keys of the subject that the thread is running to the set.
bool DetachFrames(lua_State* L, GCObject* object) {
  if (object->tt == LUA_VLCL && gco2lcl(object)->p != nullptr && IsForwarder(*gco2lcl(object))) {
    // Chains of forwarders would otherwise grow with each reload.
    Proto* code = gco2lcl(object)->p;
    LClosure* last = BehindForwarders(gco2lcl(object));
    setclLvalue(L, code->k, last);
    luaC_objbarrier(L, code, last);
  }
  if (object->tt != LUA_VTHREAD) return false;
  PushObject(L, object);
  for (CallInfo* frame = gco2th(object)->ci; frame != nullptr; frame = frame->previous) {
    if (!isLua(frame)) continue;
    LClosure* running = clLvalue(s2v(frame->func.p));
    LClosure* original = OriginalOf(*running);
    GCObject* function = obj2gco(original != nullptr ? original : running);
    if (!IsKeyOfSubject(L, function)) continue;
    if (original == nullptr) GiveStandIn(L, *frame, running);
    AddToFound(L, function);
  }
  lua_pop(L, 1);
  return false;
}

void MakeForwarder(lua_State* L, LClosure* closure, LClosure* target) {
  // function(...) return target(...) end
  static constexpr std::array<Instruction, 5> kForward = {
      CREATE_ABCk(OP_VARARGPREP, 0, 0, 0, 0), CREATE_ABx(OP_LOADK, 0, 0),
      CREATE_ABCk(OP_VARARG, 1, 0, 0, 0), CREATE_ABCk(OP_TAILCALL, 0, 0, 1, 0),
      CREATE_ABCk(OP_RETURN, 0, 0, 1, 0)};
  LClosure* anchor = PushBlankClosure(L, nullptr, 0);
  Proto* code = luaF_newproto(L);
  SetCode(L, anchor, code);
  code->is_vararg = 1;
  code->maxstacksize = 2;
  code->linedefined = target->p->linedefined;
  code->lastlinedefined = target->p->lastlinedefined;
  code->source = target->p->source;
  if (code->source != nullptr) luaC_objbarrier(L, code, code->source);
  code->code = luaM_newvector(L, kForward.size(), Instruction);
  code->sizecode = kForward.size();
  std::copy(kForward.begin(), kForward.end(), code->code);
  code->k = luaM_newvector(L, 1, TValue);
  code->sizek = 1;
  setclLvalue(L, code->k, target);
  luaC_objbarrier(L, code, target);
  code->p = luaM_newvector(L, closure->p->sizep, Proto*);
  code->sizep = closure->p->sizep;
  for (int i = 0; i < code->sizep; ++i) {
    code->p[i] = closure->p->p[i];
    luaC_objbarrier(L, code, code->p[i]);
  }
  SetCode(L, closure, code);
  lua_pop(L, 1);
}

}  // namespace

int FindNewer(lua_State* L) {
  luaL_checktype(L, kSubject, LUA_TTABLE);
  return Find(L, hvalue(SubjectOf(L)), [](lua_State* /*L*/, GCObject* object) {
    return object->tt == LUA_VTABLE || IsOrdinaryClosure(object);
  });
}

int FindOfSameChunk(lua_State* L) {
  luaL_argcheck(L, ClosureArgument(L, kSubject)->p->source != nullptr, kSubject, "no chunk name");
  return Find(L, nullptr, [](lua_State* state, GCObject* object) {
    if (!IsOrdinaryClosure(object)) return false;
    const Proto& code = *gco2lcl(object)->p;
    return code.linedefined != 0 && code.source != nullptr &&
           std::strcmp(getstr(code.source), getstr(clLvalue(SubjectOf(state))->p->source)) == 0;
  });
}

int FindHolders(lua_State* L) {
  luaL_checktype(L, kSubject, LUA_TTABLE);
  return Find(L, nullptr, HoldsKeyOfSubject);
}

int SwapCode(lua_State* L) {
  enum : int { kOld = kFound + 1, kNew };
  luaL_checktype(L, kSubject, LUA_TTABLE);
  Find(L, nullptr, DetachFrames);
  for (lua_pushnil(L); lua_next(L, kSubject) != 0; lua_settop(L, kOld)) {
    LClosure* closure = ClosureArgument(L, kOld);
    LClosure* target = ClosureArgument(L, kNew);
    if (!IsOrdinaryClosure(obj2gco(closure)) || BehindForwarders(target) == closure) continue;
    lua_pushvalue(L, kOld);
    const int count = target->p->sizeupvalues;
    if (lua_rawget(L, kFound) != LUA_TNIL || count > closure->nupvalues) {
      MakeForwarder(L, closure, target);
      continue;
    }
    for (int i = 0; i < closure->nupvalues; ++i) {
      SetUpvalue(L, closure, i, i < count ? target->upvals[i] : nullptr);
    }
    SetCode(L, closure, target->p);
  }
  return 0;
}

}  // namespace zmeta::lua::vm
