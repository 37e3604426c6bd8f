// Fields and properties.
#pragma once

#include "runtime/lua/state/environment.h"
#include "runtime/lua/vm/frames.h"
#include "schema/model/members.h"

namespace zmeta::lua {

// A static one ignores `receiver`. Each wires itself on first use.
class Accessor {
 public:
  // Pushes one value.
  virtual void Get(lua_State* L, int receiver) = 0;
  virtual void Set(lua_State* L, int receiver, int value) = 0;

  // The same two, as the last step of a shortcut.
  void Read(vm::Reading reading) const { reading.EndWith(read_); }
  void Write(vm::Writing writing) const { writing.EndWith(write_); }

 protected:
  Accessor();
  ~Accessor() = default;  // They live in the arena.

  // At first they call Get and Set. Once it is wired, an accessor may have quicker ones.
  vm::Reading::Step read_;
  vm::Writing::Step write_;
};

Accessor& NewAccessor(Environment& environment, const ValueMember& value);

// Lua's tables of members have each Accessor as light userdata.
inline Accessor& AccessorAt(vm::Slot pointer) { return *static_cast<Accessor*>(pointer.pointer()); }
inline Accessor& TopAccessor(lua_State* L) { return AccessorAt(vm::At(L, -1)); }

}  // namespace zmeta::lua
