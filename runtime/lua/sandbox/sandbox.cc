#include "runtime/lua/sandbox/sandbox.h"

#include "runtime/lua/sandbox/checked_functions.h"
#include "runtime/lua/sandbox/globals_source.h"

namespace zmeta::lua {

[[gnu::cold]] void MakeSandbox(lua_State* L, Environment& environment,
                               const SandboxSettings& settings) {
  auto& policy = environment.Get<Policy>();
  policy.SetPatterns(settings.allowed, settings.denied);
  environment.binder.set_policy(policy);

  const std::span<const uint8_t> source = SandboxGlobalsSource();
  const auto* text = reinterpret_cast<const char*>(source.data());
  if (luaL_loadbufferx(L, text, source.size(), "=sandbox", "t") != LUA_OK) lua_error(L);
  lua_call(L, 0, 0);
  InstallCheckedFunctions(L);
  environment.Get<Limits>().Start(L, settings.limits);
}

}  // namespace zmeta::lua
