#include "runtime/api/own_lua.h"

#include <cstdio>
#include <new>
#include <string_view>

namespace zmeta {
namespace {

int OpenLibraries(lua_State* L) {
  luaL_openlibs(L);
  return 0;
}

// Lua aborts after it. Only the game's own calls of Lua's API can get here.
int ReportPanic(lua_State* L) {
  std::fprintf(stderr, "zlua: an error outside any protected call: %s\n",
               lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, -1));
  return 0;
}

}  // namespace

OwnLua::OwnLua() : state_(lua_newstate(LuaHeap::Reallocate, &heap_), lua_close) {
  if (state_ == nullptr) throw std::bad_alloc();
  lua_atpanic(get(), ReportPanic);
  lua_setwarnf(get(), Warn, this);
  lua_pushcfunction(get(), OpenLibraries);
  if (lua_pcall(get(), 0, 0, 0) != LUA_OK) throw std::bad_alloc();
}

void OwnLua::Warn(void* own, const char* piece, int continues) {
  OwnLua& self = *static_cast<OwnLua*>(own);
  const std::string_view text = piece;
  const bool is_first = !self.is_within_warning_;
  self.is_within_warning_ = continues != 0;
  if (is_first && continues == 0 && text.starts_with('@')) {
    if (text == "@on" || text == "@off") self.shows_warnings_ = text == "@on";
  } else if (self.shows_warnings_) {
    std::fprintf(stderr, "%s%s%s", is_first ? "Lua warning: " : "", piece, continues ? "" : "\n");
  }
}

}  // namespace zmeta
