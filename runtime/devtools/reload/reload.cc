// The way into reload.lua. Its chunks are compiled for each reload, so a state keeps nothing of
// them.
#include "platform/error.h"
#include "runtime/devtools/reload/reload_code_source.h"
#include "runtime/devtools/reload/reload_merge_source.h"
#include "runtime/devtools/reload/reload_source.h"
#include "runtime/lua/module/reload_tool.h"
#include "runtime/lua/vm/reloading.h"

namespace zmeta::lua {
namespace {

struct ReloadInProgress {
  bool exists = false;
};

void PushReloadChunk(lua_State* L, std::span<const uint8_t> source, const char* name) {
  const auto* text = reinterpret_cast<const char*>(source.data());
  if (luaL_loadbufferx(L, text, source.size(), name, "t") != LUA_OK) lua_error(L);
}

int ReloadModule(lua_State* L, Environment& environment) {
  static constexpr auto kVmFunctions = std::to_array<luaL_Reg>({
      {"identify", vm::IdentifyCode},
      {"describe", vm::DescribeCode},
      {"copy", vm::CopyCode},
      {"find_newer", vm::FindNewer},
      {"find_of_same_chunk", vm::FindOfSameChunk},
      {"find_holders", vm::FindHolders},
      {"swap", vm::SwapCode},
      {nullptr, nullptr},
  });
  constexpr int kChunk = kFirst + 1;
  StringArgument(environment, L, kFirst);
  // The chunks call the state's globals, through which a mod could take the `debug` library from
  // them.
  if (environment.limits != nullptr) Fail("a sandbox cannot reload a module. Open a new state");
  auto& in_progress = environment.Get<ReloadInProgress>();
  if (in_progress.exists) Fail("another reload is running its module's top level");
  // Garbage must not be mistaken for a part of the module. Lua refuses to collect in a finalizer,
  // which may have interrupted a call that has already read its function's code.
  if (lua_gc(L, LUA_GCCOLLECT) < 0) Fail("a finalizer cannot reload a module");

  lua_settop(L, kFirst);
  PushReloadChunk(L, ReloadSource(), "=zmeta.reload");
  lua_newtable(L);
  luaL_setfuncs(L, kVmFunctions.data(), 0);
  luaopen_debug(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushvalue(L, kFirst);
  PushReloadChunk(L, ReloadCodeSource(), "=zmeta.reload_code");
  PushReloadChunk(L, ReloadMergeSource(), "=zmeta.reload_merge");
  // The merge also reads functions that the top level has made and dropped, and no finalizer may
  // see a module half merged.
  const bool was_collecting = lua_gc(L, LUA_GCISRUNNING) != 0;
  lua_gc(L, LUA_GCSTOP);
  in_progress.exists = true;
  const int status = lua_pcall(L, lua_gettop(L) - kChunk, 2, 0);
  in_progress.exists = false;
  if (was_collecting) lua_gc(L, LUA_GCRESTART);
  return status == LUA_OK ? 2 : lua_error(L);
}

[[maybe_unused]] const bool kHasReloadTool = (reload_tool = ReloadModule) != nullptr;

}  // namespace
}  // namespace zmeta::lua
