#include "runtime/lua/state/environment.h"

#include <atomic>
#include <cassert>

namespace zmeta::lua {
namespace {

// The registry keeps the environment under this variable's address.
constexpr char kEnvironmentKey = 0;

}  // namespace

void Environment::Attach(lua_State* L) {
  lua_pushlightuserdata(L, this);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &kEnvironmentKey);
}

Environment* Environment::Find(lua_State* L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &kEnvironmentKey);
  auto* environment = static_cast<Environment*>(lua_touserdata(L, -1));
  lua_pop(L, 1);
  return environment;
}

size_t Environment::NextFeatureIndex() {
  static std::atomic<size_t> count = 0;
  const size_t index = count++;
  assert(index < kMaxFeatures);
  return index;
}

}  // namespace zmeta::lua
