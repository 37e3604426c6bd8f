// Lua functions as C# delegates.
//
// A delegate's target holds the callback's id. We keep the function and watch the target through a
// weak root. After each cycle of Lua's collector, the functions of dead targets are let go.
// A callback runs on the state's main thread, in protected mode, so no Lua error crosses a C#
// frame.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/lua/delegates/callback_type.h"

namespace zmeta::lua {

class Callbacks {
 public:
  // The calling thread is the only one that may call back.
  explicit Callbacks(Environment& environment);
  Callbacks(const Callbacks&) = delete;
  Callbacks& operator=(const Callbacks&) = delete;
  ~Callbacks();

  // From now on, every delegate throws ObjectDisposedException.
  void Close();

  // The same function and type always give equal delegates, so that `-=` finds the handler.
  void MakeDelegate(lua_State* L, int function, CallbackType& type, Object** result);
  // Pushes the function, if the delegate was made from one.
  bool PushFunctionOf(lua_State* L, Handle delegate);

  // Whether C# is calling a script right now.
  bool is_running() const { return depth_ > 0; }

 private:
  struct Callback {
    CallbackType* type = nullptr;  // Null while the place is free.
    int function = LUA_NOREF;
    uint32_t generation = 0;  // How often the place was reused. It is part of the id.
    host::Root target = 0;
    host::Root delegate = 0;  // The last delegate that was made for it.
    uint32_t delegate_hash = 0;
  };

  static host::CallbackOutcome Dispatch(uint64_t id, void** arguments, void* result);
  static int Sweep(lua_State* L, Callbacks& self);

  uint32_t Add(lua_State* L, int function, CallbackType& type, Handle target);
  void ArmSweeper(lua_State* L);
  void Remove(lua_State* L, uint32_t index);
  void ForgetDelegate(uint32_t index);

  Environment& environment_;
  uint32_t serial_;
  std::vector<Callback> callbacks_;
  std::vector<uint32_t> free_;
  std::unordered_multimap<uint32_t, uint32_t> by_delegate_hash_;
  RegistryRef sweeper_metatable_;
  bool is_sweeper_armed_ = false;
  int depth_ = 0;
};

}  // namespace zmeta::lua
