// The userdata that stands for a C# object or holds a struct.
#pragma once

#include <lua.hpp>

#include "runtime/host/host.h"

namespace zmeta::lua {

struct Environment;
struct Facade;

using host::Handle;
using host::Object;

enum class Form : uint8_t {
  kObject,       // ByObj: `slot` holds the object, which may be a box.
  kValue,        // ByVal: the struct's bytes follow the header.
  kRootedValue,  // ByVal with references, which the collector must see: `slot` holds a private box.
};

struct alignas(8) Instance {
  // Where the host's field offsets count from. Good until the next call of the host or of Lua.
  std::byte* fields() {
    if (form != Form::kValue) return host::BytesOf(*slot);
    return reinterpret_cast<std::byte*>(this + 1) - host::kObjectHeaderSize;
  }

  // The same, and good for as long as `*pin` and the userdata live.
  std::byte* PinFields(host::Host& host, Object** pin) {
    if (form == Form::kValue) return fields();
    host.Pin(slot, pin);
    return host::BytesOf(*pin);
  }
  // Of a struct, boxed or not.
  void* PinValue(host::Host& host, Object** pin) {
    return PinFields(host, pin) + host::kObjectHeaderSize;
  }

  const void* tag;  // The Environment while the instance is alive.
  Facade* view;
  host::Class* klass;  // The run-time class.
  Object** slot;
  uint32_t slot_index;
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

}  // namespace zmeta::lua
