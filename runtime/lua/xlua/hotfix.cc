#include "runtime/lua/xlua/hotfix.h"

#include "runtime/lua/xlua/hotfix_source.h"

namespace zmeta::lua::xlua {
namespace {

// The registry keeps the module under this variable's address. In `package.loaded`, a game that
// reloads its scripts would drop it, and its fixes with it.
constexpr char kHotfixModuleKey = 0;

int CallHotfixModule(lua_State* L, const char* function) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &kHotfixModuleKey) == LUA_TNIL) {
    lua_pop(L, 1);
    LoadOwnChunk(L, HotfixSource(), "=xlua.hotfix");
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &kHotfixModuleKey);
  }
  lua_getfield(L, -1, function);
  lua_insert(L, 1);
  lua_pop(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

}  // namespace

void LoadOwnChunk(lua_State* L, std::span<const uint8_t> source, const char* name) {
  const auto* text = reinterpret_cast<const char*>(source.data());
  if (luaL_loadbufferx(L, text, source.size(), name, "t") != LUA_OK) lua_error(L);
}

int Hotfix(lua_State* L, Environment& /*environment*/) { return CallHotfixModule(L, "hotfix"); }

int HotfixEx(lua_State* L, Environment& /*environment*/) {
  return CallHotfixModule(L, "hotfix_ex");
}

int BaseOfObject(lua_State* L, Environment& /*environment*/) { return CallHotfixModule(L, "base"); }

void TickHotfixes(lua_State* L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &kHotfixModuleKey) != LUA_TNIL) {
    lua_getfield(L, -1, "tick");
    lua_call(L, 0, 0);
  }
  lua_pop(L, 1);
}

}  // namespace zmeta::lua::xlua
