// Delegates as Lua functions, and the reverse.
#pragma once

#include "runtime/lua/delegates/callbacks.h"
#include "runtime/lua/values/object_converter.h"

namespace zmeta::lua {

// It takes a function as well as a delegate. A delegate that was made from a function is pushed as
// that function.
class DelegateConverter : public ObjectConverter {
 public:
  DelegateConverter(Environment& environment, Type& type)
      : ObjectConverter(environment, type), callbacks_(environment.Get<Callbacks>()) {}

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override;
  void Push(lua_State* L, void* value) const override;

 protected:
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override;
  // This is asked at the first function and not before, since a delegate type may be among its own
  // parameters.
  virtual Signature ReadSignature() const;
  Callbacks& callbacks() const { return callbacks_; }

 private:
  Callbacks& callbacks_;
  mutable CallbackType* callback_type_ = nullptr;
};

}  // namespace zmeta::lua
