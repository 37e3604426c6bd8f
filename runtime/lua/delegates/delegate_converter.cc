#include "runtime/lua/delegates/delegate_converter.h"

#include "platform/error.h"
#include "runtime/binding/wiring.h"
#include "schema/model/members.h"

namespace zmeta::lua {

void* DelegateConverter::Take(lua_State* /*L*/, vm::Slot value, void* scratch) const {
  if (!value.is_function()) return TakeObject(value, scratch);
  if (callback_type_ == nullptr) return nullptr;
  return callbacks_.FindDelegate(value, *callback_type_, static_cast<Object**>(scratch));
}

void* DelegateConverter::ReadSlowly(lua_State* L, int index, void* scratch) const {
  if (!lua_isfunction(L, index)) return ObjectConverter::ReadSlowly(L, index, scratch);
  if (callback_type_ == nullptr)
    callback_type_ = &CallbackType::New(environment(), type(), ReadSignature());
  callbacks_.MakeDelegate(L, index, *callback_type_, static_cast<Object**>(scratch));
  return scratch;
}

void DelegateConverter::Push(lua_State* L, void* value) const {
  if (!callbacks_.PushFunctionOf(L, static_cast<Handle>(value))) ObjectConverter::Push(L, value);
}

Signature DelegateConverter::ReadSignature() const {
  Binder& binder = environment().binder;
  Member& invoke = InvokeOf(binder, type());
  if (invoke.is(fb::MemberFlags::ReturnsByRef)) {
    Fail(NameOf(type()), " returns a reference, which a Lua function cannot");
  }
  // C#'s arguments will be read by the planned signature, so the host must confirm it.
  ConfirmMethod(binder, invoke);
  return binder.SignatureOf(invoke);
}

}  // namespace zmeta::lua
