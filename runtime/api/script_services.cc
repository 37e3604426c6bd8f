// Lua raises by longjmp, so nothing that runs under it here has a destructor.
#include "runtime/api/script_services.h"

#include <string>

#include "platform/error.h"
#include "platform/stack.h"
#include "platform/text.h"

namespace zmeta {
namespace {

template <typename Body>
void Protect(lua_State* L, Body body) {
  constexpr int kOwnSlots = 3;
  if (!StackHasRoom() || lua_checkstack(L, kOwnSlots) == 0) {
    Fail("stack overflow: calls into Lua nest too deeply");
  }
  const int handler = lua_gettop(L) + 1;
  lua_pushcfunction(L, zmeta_explain_error);
  lua_pushcfunction(L, [](lua_State* inner) {
    (*static_cast<Body*>(lua_touserdata(inner, 1)))();
    return 0;
  });
  lua_pushlightuserdata(L, &body);
  const bool succeeded = lua_pcall(L, 1, 0, handler) == LUA_OK;
  size_t size = 0;
  const char* text = succeeded ? "" : lua_tolstring(L, -1, &size);
  const std::string message(text, size);
  lua_settop(L, handler - 1);
  if (!succeeded) Fail(message);
}

void PushServed(lua_State* L, lua_CFunction function, Service& service) {
  lua_pushlightuserdata(L, &service);
  lua_pushcclosure(L, function, 1);
}

// Sends the string on top to the running closure's service, and pushes the reply or nil.
bool Ask(lua_State* L) {
  const auto& service = *static_cast<Service*>(lua_touserdata(L, lua_upvalueindex(1)));
  size_t size = 0;
  const char* text = lua_tolstring(L, -1, &size);
  zmeta_text reply{};
  const zmeta_status status = service.callback(service.context, text, size, &reply);
  if (reply.bytes != nullptr || status != ZMETA_OK) {
    lua_pushlstring(L, reply.bytes, reply.bytes ? reply.size : 0);
  } else {
    lua_pushnil(L);
  }
  return status == ZMETA_OK;
}

int Print(lua_State* L) {
  const int count = lua_gettop(L);
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  for (int i = 1; i <= count; ++i) {
    if (i > 1) luaL_addchar(&line, '\t');
    luaL_tolstring(L, i, nullptr);
    luaL_addvalue(&line);
  }
  luaL_pushresult(&line);
  return Ask(L) ? 0 : luaL_error(L, "zlua: print failed: %s", lua_tostring(L, -1));
}

int Load(lua_State* L, std::string_view code, const char* chunk_name) {
  code = WithoutByteOrderMark(code);
  return luaL_loadbuffer(L, code.data(), code.size(), chunk_name);
}

// An entry of package.searchers.
int Search(lua_State* L) {
  enum : int { kName = 1, kReply };
  const char* name = luaL_checkstring(L, kName);
  lua_settop(L, kName);
  if (!Ask(L)) {
    return luaL_error(L, "zlua: the loader failed on module '%s': %s", name, lua_tostring(L, -1));
  }
  if (lua_isnil(L, kReply)) {
    lua_pushfstring(L, "the loader has no module '%s'", name);
    return 1;
  }
  size_t size = 0;
  const char* code = lua_tolstring(L, kReply, &size);
  if (Load(L, {code, size}, lua_pushfstring(L, "@%s", name)) != LUA_OK) {
    return luaL_error(L, "zlua: module '%s' does not compile: %s", name, lua_tostring(L, -1));
  }
  lua_pushvalue(L, kName);
  return 2;
}

}  // namespace

void RoutePrint(lua_State* L, Service& service) {
  Protect(L, [&] {
    PushServed(L, Print, service);
    lua_setglobal(L, "print");
  });
}

void AddModuleLoader(lua_State* L, Service& service) {
  constexpr lua_Integer kAfterPreload = 2;
  Protect(L, [&] {
    luaL_requiref(L, LUA_LOADLIBNAME, luaopen_package, /*glb=*/1);
    luaL_getsubtable(L, -1, "searchers");
    lua_Integer place = luaL_len(L, -1) + 1;
    for (; place > kAfterPreload; --place) {
      lua_rawgeti(L, -1, place - 1);
      lua_rawseti(L, -2, place);
    }
    PushServed(L, Search, service);
    lua_rawseti(L, -2, place);
  });
}

void AddNativeModule(lua_State* L, const char* name, lua_CFunction open) {
  Protect(L, [&] {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, open);
    lua_setfield(L, -2, name);
  });
}

void RunChunk(lua_State* L, std::string_view code, const char* name) {
  Protect(L, [&] {
    if (Load(L, code, lua_pushfstring(L, "=%s", name)) != LUA_OK) lua_error(L);
    lua_call(L, 0, 0);
  });
}

}  // namespace zmeta
