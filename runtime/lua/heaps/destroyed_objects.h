// Finds the Unity objects that Lua holds and the game has destroyed, and makes them dormant. What
// only they hold, such as a button's handlers, is then let go with no search for cycles.
#pragma once

#include "runtime/lua/heaps/object_table.h"

namespace zmeta::lua {

class DestroyedObjects {
 public:
  explicit DestroyedObjects(Environment& environment)
      : environment_(environment), objects_(environment.Get<ObjectTable>()) {}

  // Looks at the next few objects. No script may be running, since one could be using them.
  void CheckSome();

 private:
  bool IsDestroyed(const Instance& instance);
  // UnityEngine.Object's `==`, or null if the class does not derive from that.
  const host::Callee* FindEquality(host::Class* klass);

  Environment& environment_;
  ObjectTable& objects_;
  AddressMap<host::Class, const host::Callee*> equalities_;
  uint32_t next_ = 0;
};

}  // namespace zmeta::lua
