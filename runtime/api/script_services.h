// What a program gives its scripts, and running them. Each function takes Lua's stack as it finds
// it and throws on failure.
#pragma once

#include <lua.hpp>
#include <string_view>

#include "runtime/api/zmeta.h"
#include "runtime/lua/runtime.h"

namespace zmeta {

struct Service {
  zmeta_callback callback;
  void* context;
};

// A service must outlive the Lua state.
void RoutePrint(lua::Runtime& runtime, Service& service);
void AddModuleLoader(lua::Runtime& runtime, Service& service);

void AddNativeModule(lua::Runtime& runtime, const char* name, lua_CFunction open);
void RunChunk(lua::Runtime& runtime, std::string_view code, const char* name);

}  // namespace zmeta
