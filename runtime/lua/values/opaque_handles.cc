#include "runtime/lua/values/opaque_handles.h"

#include <algorithm>

#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

void OpaqueHandles::Push(lua_State* L, void* place, const Converter& converter) {
  open_.push_back({next_handle_, place, &converter, 0});
  vm::Push(L, vm::Copy::Serial(next_handle_).slot());
  ++next_handle_;
}

void OpaqueHandles::PushCopy(lua_State* L, void* value, const Converter& converter) {
  Binder& binder = converter.environment().binder;
  const host::Dimension length{0, 1};
  Object* holder = nullptr;
  host_.NewArray(binder.ClassOf(binder.ArrayOf(converter.type(), 0)), {&length, 1}, &holder);
  converter.Store(host::ArrayElements(holder), value);
  Push(L, host::ArrayElements(holder), converter);
  open_.back().holder = roots_.Add(&holder);
}

void OpaqueHandles::CloseFrom(uint64_t mark) {
  for (; !open_.empty() && open_.back().handle >= mark; open_.pop_back()) {
    if (open_.back().holder != 0) roots_.Remove(open_.back().holder);
  }
}

void* OpaqueHandles::TakeAddress(vm::Slot value, void* word) const {
  const bool is_handle =
      value.is_pointer() && value.serial() >= kFirstHandle && value.serial() < next_handle_;
  return is_handle ? nullptr : TakeScalar<void*>(value, word);
}

const OpaqueValue* OpaqueHandles::Find(vm::Slot value) const {
  if (!value.is_pointer()) return nullptr;
  const uint64_t handle = value.serial();
  const auto found = std::partition_point(
      open_.begin(), open_.end(), [&](const OpaqueValue& each) { return each.handle < handle; });
  return found != open_.end() && found->handle == handle ? &*found : nullptr;
}

}  // namespace zmeta::lua
