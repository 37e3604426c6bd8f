// Fields and properties.
#pragma once

#include "runtime/lua/environment.h"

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

// For a Field or Property group of the type.
Accessor& NewAccessor(Environment& environment, TypeBinding& type, const fb::Group& group);

}  // namespace zmeta::lua
