// The userdata that stands for a C# object or holds a struct.
#pragma once

#include "runtime/lua/state/type_view.h"

namespace zmeta::lua {

using host::Handle;
using host::Object;

enum class Form : uint8_t {
  kObject,  // `reference` leads to the object, which may be a box. ZLua calls this ByObj.
  kValue,   // The struct's bytes follow the header. ZLua calls this ByVal.
  // A struct that holds references, which C#'s collector must see. Scripts take it for a kValue,
  // but it lies in a box that only this userdata knows.
  kRootedValue,
};

struct alignas(8) Instance {
  // The address that the host's field offsets count from. It is good until the next call of the
  // host or of Lua.
  std::byte* fields() {
    if (form != Form::kValue) return host::BytesOf(*reference);
    return reinterpret_cast<std::byte*>(this + 1) - host::kObjectHeaderSize;
  }

  // The same, and good for as long as `*pin` and the userdata live.
  std::byte* PinFields(host::Host& host, Object** pin) {
    if (form == Form::kValue) return fields();
    host.Pin(reference, pin);
    return host::BytesOf(*pin);
  }
  // The address of a struct, whether it is boxed or not.
  void* PinValue(host::Host& host, Object** pin) {
    return PinFields(host, pin) + host::kObjectHeaderSize;
  }

  const void* tag;  // The Environment while the instance is alive.
  TypeView* view;
  host::Class* klass;  // The run-time class.
  Object** reference;  // An element of the ObjectTable, and its index there.
  uint32_t table_index;
  Form form;
};

// The tag of an instance that is not yet, or no longer, alive.
inline const void* DeadTag(const Environment& environment) {
  return reinterpret_cast<const std::byte*>(&environment) + 1;
}

inline Instance* ToTagged(lua_State* L, int index, const void* tag) {
  auto* instance = static_cast<Instance*>(lua_touserdata(L, index));
  const bool is_ours =
      instance != nullptr && lua_rawlen(L, index) >= sizeof(Instance) && instance->tag == tag;
  return is_ours ? instance : nullptr;
}

// Null for any other value, foreign userdata included.
inline Instance* ToInstance(lua_State* L, int index, const Environment& environment) {
  return ToTagged(L, index, &environment);
}

// The instance's run-time type, or null if no plan shows that.
inline Type* RuntimeTypeOf(const Instance& instance) {
  Binder& binder = instance.view->environment.binder;
  Type& viewed = instance.view->type;
  return binder.KnownClass(viewed) == instance.klass ? &viewed : binder.TypeOf(instance.klass);
}

// Its run-time type, or else the type that it is viewed as.
inline Type& BestTypeOf(const Instance& instance) {
  Type* type = RuntimeTypeOf(instance);
  return type ? *type : instance.view->type;
}

}  // namespace zmeta::lua
