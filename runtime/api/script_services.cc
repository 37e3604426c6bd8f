// Lua raises by longjmp, so nothing that runs under it here has a destructor.
#include "runtime/api/script_services.h"

#include "platform/error.h"
#include "platform/text.h"

namespace zmeta {
namespace {

void PushServed(lua_State* L, lua_CFunction function, Service& service) {
  lua_pushlightuserdata(L, &service);
  lua_pushcclosure(L, function, 1);
}

// Sends the string on top to the running closure's service, and pushes the reply or nil. If the
// service fails, the error starts with `subject`.
void Ask(lua_State* L, const char* subject) {
  const auto& service = *static_cast<Service*>(lua_touserdata(L, lua_upvalueindex(1)));
  size_t size = 0;
  const char* text = lua_tolstring(L, -1, &size);
  zmeta_text reply{};
  if (service.callback(service.context, text, size, &reply) != ZMETA_OK) {
    lua::RaiseFailureOfService(L, subject, {reply.bytes, reply.bytes ? reply.size : 0});
  }
  if (reply.bytes == nullptr) return lua_pushnil(L);
  lua_pushlstring(L, reply.bytes, reply.size);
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
  Ask(L, "print failed");
  return 0;
}

int Load(lua_State* L, std::string_view code, const char* chunk_name) {
  return lua::LoadChunk(L, WithoutByteOrderMark(code), chunk_name);
}

// An entry of package.searchers.
int Search(lua_State* L) {
  enum : int { kName = 1, kSubject, kQuestion, kReply };
  const char* name = luaL_checkstring(L, kName);
  lua_settop(L, kName);
  const char* subject = lua_pushfstring(L, "the loader failed on module '%s'", name);
  lua_pushvalue(L, kName);
  Ask(L, subject);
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

void RoutePrint(lua::Runtime& runtime, Service& service) {
  runtime.Protect([&](lua_State* L) {
    PushServed(L, Print, service);
    lua_setglobal(L, "print");
  });
}

void AddModuleLoader(lua::Runtime& runtime, Service& service) {
  constexpr lua_Integer kAfterPreload = 2;
  runtime.Protect([&](lua_State* L) {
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

void AddNativeModule(lua::Runtime& runtime, const char* name, lua_CFunction open) {
  if (runtime.is_sandbox()) Fail("a sandbox has no native modules, and so no '", name, "'");
  runtime.Protect([&](lua_State* L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, open);
    lua_setfield(L, -2, name);
  });
}

void RunChunk(lua::Runtime& runtime, std::string_view code, const char* name) {
  runtime.Protect([&](lua_State* L) {
    if (Load(L, code, lua_pushfstring(L, "=%s", name)) != LUA_OK) lua_error(L);
    lua_call(L, 0, 0);
  });
}

}  // namespace zmeta
