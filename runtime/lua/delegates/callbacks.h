// Lua functions as C# delegates. A delegate's target is the holder of its function.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/lua/delegates/callback_type.h"
#include "runtime/lua/delegates/held_values.h"

namespace zmeta::lua {

class Callbacks final : private HeldValues::Keeper {
 public:
  explicit Callbacks(Environment& environment);
  Callbacks(const Callbacks&) = delete;
  Callbacks& operator=(const Callbacks&) = delete;
  ~Callbacks();

  // The same function and type always give equal delegates, so that `-=` finds the handler.
  void MakeDelegate(lua_State* L, int function, CallbackType& type, Object** result);
  // The same if that delegate still exists, and otherwise null. It runs no script and no C#.
  void FindDelegate(vm::Slot function, const CallbackType& type, Object** result) const;
  // Pushes the function, if the delegate was made from one.
  bool PushFunctionOf(lua_State* L, Handle delegate);

 private:
  struct Callback {
    host::Root delegate = 0;  // The last one that was made for it.
    uint32_t delegate_hash = 0;
  };

  static CallbackOutcome Dispatch(uint64_t id, void** arguments, void* result);

  uint32_t Add(lua_State* L, int function, CallbackType& type, Handle target);
  void Forget(lua_State* L, uint32_t index, const CallbackType& type) override;
  void ForgetDelegate(uint32_t index);

  Environment& environment_;
  HeldValues& held_;
  std::vector<Callback> callbacks_;  // By the index of the held function.
  std::unordered_multimap<uint32_t, uint32_t> by_delegate_hash_;
};

}  // namespace zmeta::lua
