#include "runtime/lua/delegates/callbacks.h"

#include <algorithm>
#include <utility>

#include "runtime/lua/state/guard.h"

namespace zmeta::lua {
namespace {

bool IsSized(Binder& binder, host::Class* value_type) {
  const Type* type = binder.TypeOf(value_type);
  if (type == nullptr) {
    Fail("only its plan can tell how IL2CPP passes ", binder.host().QualifiedName(value_type),
         " to a Lua function. Make that struct public, or remove the Pack from its StructLayout");
  }
  return type->is(fb::TypeFlags::Sized);
}

}  // namespace

Callbacks::Callbacks(Environment& environment)
    : environment_(environment), held_(environment.Get<HeldValues>()) {
  held_.set_keeper(*this);
  host::callback_handler = Dispatch;
}

Callbacks::~Callbacks() {
  for (const Callback& callback : callbacks_) {
    if (callback.delegate != 0) environment_.host.FreeRoot(callback.delegate);
  }
}

CallbackOutcome Callbacks::Dispatch(uint64_t id, void** arguments, void* result) {
  HeldValues* held = HeldValues::Find(id);
  const uint32_t index = HeldValues::IndexOf(id);
  const CallbackType* type = held ? held->CallbackAt(index) : nullptr;
  if (type == nullptr) return HeldValues::Refuse(id);
  return held->Enter(
      index, [=](lua_State * L)
                 __attribute__((always_inline)) { type->Call(L, arguments, result); });
}

void Callbacks::FindDelegate(vm::Slot function, const CallbackType& type, Object** result) const {
  *result = nullptr;
  const vm::Slot index = type.callbacks.table()[function];
  const host::Root root = index.is_nil() ? 0 : callbacks_[index.integer()].delegate;
  if (root != 0) environment_.host.ReadRoot(root, result);
}

void Callbacks::MakeDelegate(lua_State* L, int function, CallbackType& type, Object** result) {
  host::Host& host = environment_.host;
  host::Class* klass = environment_.binder.ClassOf(type.delegate);
  host::Class* target_class = host.CallbackTargetClass(klass);
  held_.Prepare(L);
  FindDelegate(vm::At(L, function), type, result);
  if (*result != nullptr) return;

  Object* target = nullptr;
  uint32_t index = 0;
  if (const vm::Slot known = type.callbacks.table()[vm::At(L, function)]; !known.is_nil()) {
    index = static_cast<uint32_t>(known.integer());
    held_.ReadHolder(index, &target);
    if (target == nullptr) held_.Release(L, index);
  }
  if (target == nullptr) {
    host.NewObject(target_class, &target);
    index = Add(L, function, type, &target);
  }

  const auto is_sized = [this](host::Class* value_type) {
    return IsSized(environment_.binder, value_type);
  };
  host.NewDelegate(klass, &target, is_sized, result);
  ForgetDelegate(index);
  callbacks_[index].delegate = host.NewRoot(result, host::RootKind::kWeak);
  callbacks_[index].delegate_hash = host.Identify(result, result).hash;
  by_delegate_hash_.emplace(callbacks_[index].delegate_hash, index);
}

// Lua may raise at the end. By then the Callback is complete enough to be swept.
uint32_t Callbacks::Add(lua_State* L, int function, CallbackType& type, Handle target) {
  const HeldValues::Id id = held_.Hold(L, vm::At(L, function), target, &type);
  host::Store(host::BoxedValue(*target), id);
  const uint32_t index = HeldValues::IndexOf(id);
  if (index >= callbacks_.size()) callbacks_.resize(index + 1);
  type.callbacks.table().Set(L, held_.ValueAt(index), vm::Copy::Integer(index).slot());
  return index;
}

bool Callbacks::PushFunctionOf(lua_State* L, Handle delegate) {
  if (by_delegate_hash_.empty()) return false;
  Object* pinned = nullptr;
  const uint32_t hash = environment_.host.Identify(delegate, &pinned).hash;
  if (pinned == nullptr) return false;
  const auto range = by_delegate_hash_.equal_range(hash);
  for (auto entry = range.first; entry != range.second; ++entry) {
    Object* made = nullptr;
    environment_.host.ReadRoot(callbacks_[entry->second].delegate, &made);
    if (made != pinned) continue;
    vm::Push(L, held_.ValueAt(entry->second));
    return true;
  }
  return false;
}

void Callbacks::Forget(lua_State* L, uint32_t index, const CallbackType& type) {
  if (index < callbacks_.size()) ForgetDelegate(index);
  // If Add ran out of memory, the function is absent, or has been given another index since.
  const vm::Slot known = type.callbacks.table()[held_.ValueAt(index)];
  if (!known.is_nil() && known.integer() == index) {
    type.callbacks.table().Set(L, held_.ValueAt(index), vm::Slot::Nil());
  }
}

void Callbacks::ForgetDelegate(uint32_t index) {
  Callback& callback = callbacks_[index];
  if (callback.delegate == 0) return;
  environment_.host.FreeRoot(callback.delegate);
  callback.delegate = 0;
  const auto range = by_delegate_hash_.equal_range(callback.delegate_hash);
  const auto entry = std::find_if(range.first, range.second,
                                  [&](const auto& pair) { return pair.second == index; });
  if (entry != range.second) by_delegate_hash_.erase(entry);
}

}  // namespace zmeta::lua
