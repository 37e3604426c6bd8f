// A place in a script, which is cheap to note and is spelled out only when asked.
#pragma once

#include <array>
#include <string>

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// The `short_src` of a function, but as long as it is in messages.
inline std::array<char, LUAI_LONGIDSIZE> ChunkName(lua_State* L, const lua_Debug& function) {
  std::array<char, LUAI_LONGIDSIZE> name;
  luai_longid(L, name.data(), function.source, function.srclen);
  return name;
}

struct Site {
  static constexpr int kDefinition = -1;

  // Where a Lua function is defined. Any other value has no site.
  static Site OfFunction(Slot value) {
    return ttisLclosure(value.raw()) ? At(clLvalue(value.raw())->p, kDefinition) : Site();
  }
  // Where the thread's innermost Lua function is now, if it has one.
  static Site OfCaller(lua_State* L) {
    for (const CallInfo* frame = L->ci; frame != nullptr; frame = frame->previous) {
      if (!isLua(frame)) continue;
      Proto* code = clLvalue(s2v(frame->func.p))->p;
      return At(code, pcRel(frame->u.l.savedpc, code));
    }
    return {};
  }

  bool exists() const { return !code.slot().is_nil(); }

  // These two need a site that exists. Stripped bytecode gives "?", and may give the line -1.
  std::string file() const {
    const TString* source = proto()->source;
    if (source == nullptr) return "?";
    if (*getstr(source) == '@') return getstr(source) + 1;
    std::array<char, LUA_IDSIZE> name;
    luaO_chunkid(name.data(), getstr(source), tsslen(source));
    return name.data();
  }
  int line() const {
    return instruction == kDefinition ? proto()->linedefined
                                      : luaG_getfuncline(proto(), instruction);
  }

  // A table can keep this alive, though no script may see it. It refers to nothing but strings.
  Copy code;
  int instruction = kDefinition;

 private:
  static Site At(Proto* code, int instruction) {
    const TValue value{{obj2gco(code)}, ctb(LUA_VPROTO)};
    return {Copy(Slot(&value)), instruction};
  }
  const Proto* proto() const { return gco2p(gcvalue(code.slot().raw())); }
};

}  // namespace zmeta::lua::vm
