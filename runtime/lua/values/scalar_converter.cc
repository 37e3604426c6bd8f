// Booleans, numbers, enums and pointers.
#include "platform/error.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/opaque_handles.h"

namespace zmeta::lua {
namespace {

template <typename T>
class ScalarConverter final : public Converter {
 public:
  ScalarConverter(Environment& environment, Type& type)
      : Converter(environment, type,
                  {.storage = Storage::kScalar, .size = sizeof(T), .is_bare_scalar = true}) {}

  void* Take(lua_State* /*L*/, vm::Slot value, void* scratch) const override {
    return TakeScalar<T>(value, scratch);
  }
  void Push(lua_State* L, void* value) const override { PushScalar<T>(L, value); }
};

class PointerConverter final : public Converter {
 public:
  PointerConverter(Environment& environment, Type& type)
      : Converter(environment, type, {Storage::kScalar, sizeof(void*)}) {}

  void* Take(lua_State* /*L*/, vm::Slot value, void* scratch) const override {
    return handles_.TakeAddress(value, scratch);
  }
  void Push(lua_State* L, void* value) const override { PushScalar<void*>(L, value); }

 private:
  const OpaqueHandles& handles_ = environment().Get<OpaqueHandles>();
};

template <typename T>
const Converter& NewScalar(Environment& environment, Type& type) {
  // On a host with no MVID, an enum may have another size than it had when it was planned.
  host::Class* klass = environment.binder.KnownClass(type);
  if (type.kind == TypeKind::Enum && klass != nullptr) {
    const host::ValueLayout layout = environment.host.LayoutOf(klass);
    if (layout.size != sizeof(T) || layout.holds_references) {
      Fail(NameOf(type), " has another size than ", type.plan().file().name(), " gives it");
    }
  }
  return environment.arena.New<ScalarConverter<T>>(environment, type);
}

}  // namespace

const Converter& NewScalarConverter(Environment& environment, Type& type) {
  if (IsPointer(type.kind)) return environment.arena.New<PointerConverter>(environment, type);
  return *WithScalarType(type.record->storage(), [&]<typename T>(T /*sample*/) {
    return &NewScalar<T>(environment, type);
  });
}

}  // namespace zmeta::lua
