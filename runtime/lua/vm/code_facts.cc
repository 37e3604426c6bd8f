// Reads the code of a function for a reload.
#include "runtime/lua/vm/forwarders.h"
#include "runtime/lua/vm/reloading.h"

namespace zmeta::lua::vm {
namespace {

// Adds a word to the string on top, unless it is null.
void AppendWord(lua_State* L, const char* word) {
  if (word == nullptr) return;
  lua_pushfstring(L, " %s", word);
  lua_concat(L, 2);
}

// Appends the names and strings that one instruction mentions.
void AppendWordsAt(lua_State* L, const Proto& code, int pc) {
  const Instruction instruction = code.code[pc];
  const OpCode opcode = GET_OPCODE(instruction);
  const int b = getarg(instruction, POS_B, SIZE_B);
  int constant = -1;
  if (opcode == OP_MOVE || opcode == OP_SELF || opcode == OP_GETFIELD) {
    AppendWord(L, luaF_getlocalname(&code, b + 1, pc));
  }
  if (opcode == OP_GETFIELD || opcode == OP_GETTABUP ||
      (opcode == OP_SELF && GETARG_k(instruction) != 0)) {
    constant = GETARG_C(instruction);
  }
  if (opcode == OP_SETFIELD || opcode == OP_SETTABUP) constant = b;
  if (opcode == OP_LOADK) constant = GETARG_Bx(instruction);
  if (opcode == OP_GETUPVAL && code.upvalues[b].name != nullptr) {
    AppendWord(L, getstr(code.upvalues[b].name));
  }
  if (constant >= 0 && ttisstring(&code.k[constant])) {
    AppendWord(L, getstr(tsvalue(&code.k[constant])));
  }
}

// Pushes the words that lead up to the function that is made at `pc`, on its first line, and the
// name that it is given.
void PushLabel(lua_State* L, const Proto& code, int pc, const Proto& nested) {
  lua_pushliteral(L, "");
  for (int before = pc - 1; before >= 0 && GET_OPCODE(code.code[before]) != OP_CLOSURE &&
                            luaG_getfuncline(&code, before) == nested.linedefined;
       --before) {
    AppendWordsAt(L, code, before);
  }
  const OpCode next = GET_OPCODE(code.code[pc + 1]);
  if (next == OP_SETFIELD || next == OP_SETTABUP) AppendWordsAt(L, code, pc + 1);
  AppendWord(L, luaF_getlocalname(&code, GETARG_A(code.code[pc]) + 1, pc + 1));
}

}  // namespace

int IdentifyCode(lua_State* L) {
  if (!lua_isfunction(L, 1) || lua_iscfunction(L, 1)) return 0;
  LClosure* closure = BehindForwarders(ClosureArgument(L, 1));
  PushObject(L, obj2gco(closure));
  lua_pushlightuserdata(L, closure->p);
  return 2;
}

int DescribeCode(lua_State* L) {
  enum : int { kFunction = 1, kInstructions, kConstants, kAssigned, kOuter, kNested, kLabels };
  const Proto& code = *ClosureArgument(L, kFunction)->p;
  lua_settop(L, kFunction);
  lua_pushlstring(L, reinterpret_cast<const char*>(code.code), code.sizecode * sizeof(Instruction));
  while (lua_gettop(L) < kLabels) lua_newtable(L);
  for (int i = 0; i < code.sizek; ++i) {
    if (ttisnil(&code.k[i])) continue;
    setobj2s(L, L->top.p++, &code.k[i]);
    lua_rawseti(L, kConstants, static_cast<lua_Integer>(lua_rawlen(L, kConstants)) + 1);
  }
  for (int i = 0; i < code.sizeupvalues; ++i) {
    if (code.upvalues[i].instack != 0) continue;
    lua_pushinteger(L, code.upvalues[i].idx + 1);
    lua_rawseti(L, kOuter, i + 1);
  }
  for (int pc = 0; pc < code.sizecode; ++pc) {
    const Instruction instruction = code.code[pc];
    if (GET_OPCODE(instruction) == OP_SETUPVAL) {
      lua_pushboolean(L, 1);
      lua_rawseti(L, kAssigned, GETARG_B(instruction) + 1);
    } else if (GET_OPCODE(instruction) == OP_CLOSURE) {
      const int place = GETARG_Bx(instruction);
      PushBlankClosure(L, code.p[place], code.p[place]->sizeupvalues);
      lua_rawseti(L, kNested, place + 1);
      PushLabel(L, code, pc, *code.p[place]);
      lua_rawseti(L, kLabels, place + 1);
    }
  }
  return kLabels - kFunction;
}

int CopyCode(lua_State* L) {
  Proto* code = ClosureArgument(L, 1)->p;
  PushBlankClosure(L, code, code->sizeupvalues);
  return 1;
}

}  // namespace zmeta::lua::vm
