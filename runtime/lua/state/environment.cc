#include "runtime/lua/state/environment.h"

#include <atomic>
#include <cassert>

#include "runtime/lua/vm/global_state.h"

namespace zmeta::lua {

void Environment::Attach(lua_State* L) { vm::OwnerOf(L) = this; }

Environment* Environment::Find(lua_State* L) {
  return vm::IsOurs(L) ? static_cast<Environment*>(vm::OwnerOf(L)) : nullptr;
}

size_t Environment::NextFeatureIndex() {
  static std::atomic<size_t> count = 0;
  const size_t index = count++;
  assert(index < kMaxFeatures);
  return index;
}

}  // namespace zmeta::lua
