// What a program gives its scripts, and running them. Each function takes Lua's stack as it finds
// it and throws on failure.
#pragma once

#include <lua.hpp>
#include <string_view>

#include "runtime/api/zmeta.h"

namespace zmeta {

struct Service {
  zmeta_callback callback;
  void* context;
};

// A service must outlive the Lua state.
void RoutePrint(lua_State* L, Service& service);
void AddModuleLoader(lua_State* L, Service& service);

void AddNativeModule(lua_State* L, const char* name, lua_CFunction open);
void RunChunk(lua_State* L, std::string_view code, const char* name);

}  // namespace zmeta
