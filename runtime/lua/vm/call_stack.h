// What a debugger reads of threads and functions, where Lua's API is too slow or has no way.
#pragma once

#include <climits>
#include <optional>
#include <string_view>

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// Where a Lua function was written. A whole chunk spans all lines.
struct SourceSpan {
  static std::optional<SourceSpan> OfRunning(lua_State* L) { return In(L->ci); }
  static std::optional<SourceSpan> OfCaller(lua_State* L) { return In(L->ci->previous); }

  std::string_view chunk;
  int first_line;
  int last_line;

 private:
  static std::optional<SourceSpan> In(const CallInfo* frame) {
    if (frame == nullptr || !isLua(frame)) return std::nullopt;
    const Proto& code = *clLvalue(s2v(frame->func.p))->p;
    return SourceSpan{code.source ? std::string_view(getstr(code.source), tsslen(code.source)) : "",
                      code.linedefined, code.linedefined == 0 ? INT_MAX : code.lastlinedefined};
  }
};

// It stops counting at `enough`.
inline int CountLuaFrames(lua_State* L, int enough = INT_MAX) {
  int count = 0;
  for (const CallInfo* frame = L->ci; frame != nullptr && count < enough; frame = frame->previous) {
    if (isLua(frame)) ++count;
  }
  return count;
}

// Whether `pcall` or `xpcall` is running in that thread.
inline bool IsUnderPcall(lua_State* L) {
  for (const CallInfo* frame = L->ci; frame != nullptr; frame = frame->previous) {
    const TValue* function = s2v(frame->func.p);
    for (const lua_CFunction protector : luai_protectedcalls) {
      if (ttislcf(function) && fvalue(function) == protector) return true;
    }
  }
  return false;
}

// Lua calls `watcher`, which may be null, as an error is raised and before its message handler. The
// error's value is then on top of the stack. A lack of memory and a syntax error are not told.
inline void WatchErrors(lua_State* L, void (*watcher)(lua_State*)) { G(L)->onerror = watcher; }

// Pushes any thread of the state, unless the collector has already found it dead.
inline bool PushThreadIfAlive(lua_State* L, lua_State* thread) {
  if (isdead(G(L), thread)) return false;
  setthvalue2s(L, L->top.p, thread);
  ++L->top.p;
  return true;
}

// Visits the line of each instruction of a function, and of those within it.
template <typename Visit>
void ForEachLineOfCode(const Proto& code, Visit& visit) {
  // No hook is called for the instruction that takes the `...`.
  for (int pc = code.is_vararg != 0 ? 1 : 0; pc < code.sizecode; ++pc) {
    visit(luaG_getfuncline(&code, pc));
  }
  for (int i = 0; i < code.sizep; ++i) ForEachLineOfCode(*code.p[i], visit);
}
template <typename Visit>
void ForEachLineOfCode(Slot lua_function, Visit visit) {
  ForEachLineOfCode(*clLvalue(lua_function.raw())->p, visit);
}

}  // namespace zmeta::lua::vm
