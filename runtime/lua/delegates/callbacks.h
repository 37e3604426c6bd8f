// Lua functions as C# delegates. A delegate's target is the holder of its function.
#pragma once

#include "runtime/lua/delegates/callback_type.h"
#include "runtime/lua/delegates/held_values.h"

namespace zmeta::lua {

class Callbacks {
 public:
  explicit Callbacks(Environment& environment);

  // The same function and type always give equal delegates, so that `-=` finds the handler.
  void MakeDelegate(lua_State* L, int function, CallbackType& type, Object** result);
  // The same if that delegate still exists, and otherwise null. The Handle is good for as long as
  // `*pin` lives. It runs no script and no C#.
  Object** FindDelegate(vm::Slot function, const CallbackType& type, Object** pin) const;
  // Pushes the function, if the delegate was made from one.
  bool PushFunctionOf(lua_State* L, Handle delegate);

 private:
  static CallbackOutcome Dispatch(uint64_t id, void** arguments, void* result);

  void FindTarget(vm::Slot function, const CallbackType& type, Object** result) const;
  void LearnLayouts();

  Environment& environment_;
  HeldValues& held_;
  AddressMap<host::Class, bool> is_target_class_;
  // These are set before the first delegate is made.
  bool targets_keep_delegates_ = false;
  uint32_t target_offset_ = 0;  // In a delegate,
  uint32_t list_offset_ = 0;    // as is the list of a combined one.
};

}  // namespace zmeta::lua
