// Light userdata that stand for C# variables while C# is calling Lua. A handle is a serial number,
// never an address, so a stale or forged one finds nothing.
#pragma once

#include <vector>

#include "runtime/host/static_roots.h"
#include "runtime/lua/state/environment.h"
#include "runtime/lua/vm/slot.h"

namespace zmeta::lua {

class Converter;

struct OpaqueValue {
  uint64_t handle;
  void* place;
  const Converter* converter;
  host::Root holder;  // For PushCopy, the array that the copy lies in. Otherwise 0.
};

class OpaqueHandles {
 public:
  explicit OpaqueHandles(Environment& environment) : host_(environment.host), roots_(host_) {}
  OpaqueHandles(const OpaqueHandles&) = delete;
  OpaqueHandles& operator=(const OpaqueHandles&) = delete;
  ~OpaqueHandles() { CloseFrom(0); }

  // `place` must not move until the handle is closed.
  void Push(lua_State* L, void* place, const Converter& converter);
  void PushCopy(lua_State* L, void* value, const Converter& converter);

  // Null unless the value is an open handle. Good until the next one is pushed.
  const OpaqueValue* Find(vm::Slot value) const;
  const OpaqueValue* Find(lua_State* L, int index) const { return Find(vm::At(L, index)); }

  // As TakeScalar of a pointer, but it refuses a handle, open or closed.
  void* TakeAddress(vm::Slot value, void* word) const;

  // Handles close in the reverse order of their making.
  uint64_t mark() const { return next_handle_; }
  void CloseFrom(uint64_t mark);

 private:
  // This lies far above any real address, and is not the bits of a common number.
  static constexpr uint64_t kFirstHandle = 0xC3A5'C85C'97CB'3127;

  host::Host& host_;
  host::StaticRoots roots_;
  std::vector<OpaqueValue> open_;
  uint64_t next_handle_ = kFirstHandle;
};

}  // namespace zmeta::lua
