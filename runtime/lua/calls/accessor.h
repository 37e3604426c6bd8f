// Fields and properties.
#pragma once

#include "runtime/lua/state/environment.h"
#include "schema/model/members.h"

namespace zmeta::lua {

// A static one ignores `receiver`. Each wires itself on first use.
class Accessor {
 public:
  // Pushes one value.
  virtual void Get(lua_State* L, int receiver) = 0;
  virtual void Set(lua_State* L, int receiver, int value) = 0;

 protected:
  ~Accessor() = default;  // They live in the arena.
};

Accessor& NewAccessor(Environment& environment, const ValueMember& value);

// The Accessor whose address is on top of the stack.
inline Accessor& TopAccessor(lua_State* L) {
  return *static_cast<Accessor*>(lua_touserdata(L, -1));
}

}  // namespace zmeta::lua
