// The userdata that stands for a C# object or holds a struct.
#pragma once

#include "runtime/lua/state/type_view.h"
#include "runtime/lua/vm/userdata.h"

namespace zmeta::lua {

using host::Handle;
using host::Object;

// The userdata's kind.
enum class Form : vm::Kind {
  kReleased = 2,  // A script has let go of its object by hand.
  // A kObject that was destroyed, and that the ObjectTable no longer roots. ToInstance wakes it.
  kDormant = 2 | vm::kWatched,
  kValue = 4,  // The struct's bytes lie in the userdata. ZLua calls this ByVal.
  // `reference` leads to the object, which may be a box. ZLua calls this ByObj.
  kObject = 4 | vm::kWatched,
  // A struct that holds references, which C#'s collector must see. Scripts take it for a kValue,
  // but it lies in a box that only this userdata knows.
  kRootedValue = 6 | vm::kWatched,
};

struct alignas(8) Instance {
  Form form() const { return static_cast<Form>(vm::KindOf(this)); }

  // The address that the host's field offsets count from. It is good until the next call of the
  // host or of Lua.
  std::byte* fields() {
    return form() == Form::kValue ? reinterpret_cast<std::byte*>(this) : host::BytesOf(*reference);
  }

  // The same, and good for as long as `*pin` and the userdata live.
  std::byte* PinFields(host::Host& host, Object** pin) {
    if (form() == Form::kValue) return fields();
    host.Pin(reference, pin);
    return host::BytesOf(*pin);
  }
  // The address of a struct, whether it is boxed or not.
  void* PinValue(host::Host& host, Object** pin) {
    return PinFields(host, pin) + host::kObjectHeaderSize;
  }

  TypeView* view;
  host::Class* klass;  // The run-time class.
  // An element of the ObjectTable, and its index there. A kValue has its bytes in place of these.
  Object** reference;
  uint32_t table_index;
};
static_assert(offsetof(Instance, reference) == host::kObjectHeaderSize,
              "a kValue is laid out as a box is");

// It runs no script and no C#.
[[gnu::cold]] Instance* Wake(void* dormant);

// Null for any other value, foreign userdata included.
inline Instance* ToInstance(vm::Slot value) {
  const auto form = static_cast<Form>(vm::KindOf(value));
  if (form >= Form::kValue) return static_cast<Instance*>(vm::MemoryOf(value));
  return form == Form::kDormant ? Wake(vm::MemoryOf(value)) : nullptr;
}
inline Instance* ToInstance(lua_State* L, int index) { return ToInstance(vm::At(L, index)); }

// Null unless the value is an instance of that form.
inline Instance* ToInstance(vm::Slot value, Form form) {
  const bool matches = vm::KindOf(value) == static_cast<vm::Kind>(form);
  return matches ? static_cast<Instance*>(vm::MemoryOf(value)) : nullptr;
}

// The instance's run-time type, or null if no plan shows that.
inline Type* RuntimeTypeOf(const Instance& instance) {
  Binder& binder = instance.view->environment.binder;
  Type& viewed = instance.view->type;
  return binder.KnownClass(viewed) == instance.klass ? &viewed : binder.TypeOf(instance.klass);
}

// For a method that stands behind a metamethod. Throws if a sandbox forbids it on this instance.
inline void RequireAllowed(const Instance& instance, std::string_view method) {
  const Policy* policy = instance.view->environment.binder.policy();
  if (policy != nullptr) policy->RequireOn(instance.view->type, instance.klass, method);
}

// Its run-time type, or else the type that it is viewed as.
inline Type& BestTypeOf(const Instance& instance) {
  Type* type = RuntimeTypeOf(instance);
  return type ? *type : instance.view->type;
}

}  // namespace zmeta::lua
