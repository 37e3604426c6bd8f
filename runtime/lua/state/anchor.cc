#include "runtime/lua/state/anchor.h"

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

void Anchors::Install(lua_State* L) {
  lua_newtable(L);
  table_ = vm::Copy(vm::At(L, -1));
  luaL_ref(L, LUA_REGISTRYINDEX);
}

uint32_t Anchors::Add(lua_State* L, vm::Slot value) {
  if (count_ == capacity_) {
    const uint32_t capacity = std::max(2 * capacity_, 64U);
    table().Reserve(L, capacity);
    capacity_ = capacity;
  }
  table().Set(L, ++count_, value);
  return count_;
}

void Anchor::Set(lua_State* L) {
  auto& anchors = Environment::Find(L)->Get<Anchors>();
  const vm::Slot value = vm::At(L, -1);
  if (key_ == 0) {
    key_ = anchors.Add(L, value);
  } else {
    anchors.table().Set(L, key_, value);
  }
  value_ = vm::Copy(value);
  vm::Pop(L);
}

}  // namespace zmeta::lua
