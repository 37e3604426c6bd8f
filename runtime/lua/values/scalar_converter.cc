// Booleans, numbers, enums and pointers.
#include <array>
#include <type_traits>

#include "platform/error.h"
#include "runtime/lua/values/converter.h"

namespace zmeta::lua {
namespace {

template <typename T>
class ScalarConverter final : public Converter {
 public:
  ScalarConverter(Environment& environment, Type& type)
      : Converter(environment, type, {Storage::kScalar, sizeof(T)}) {}

  void* Take(lua_State* /*L*/, vm::Slot value, void* scratch) const override {
    return TakeScalar<T>(value, scratch);
  }
  void Push(lua_State* L, void* value) const override { PushScalar<T>(L, value); }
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
  // In the order of TypeKind, from Boolean on.
  static constexpr std::array kMakers = {
      NewScalar<bool>,    NewScalar<uint16_t>, NewScalar<int8_t>,   NewScalar<uint8_t>,
      NewScalar<int16_t>, NewScalar<uint16_t>, NewScalar<int32_t>,  NewScalar<uint32_t>,
      NewScalar<int64_t>, NewScalar<uint64_t>, NewScalar<intptr_t>, NewScalar<uintptr_t>,
      NewScalar<float>,   NewScalar<double>};
  if (IsPointer(type.kind)) return NewScalar<void*>(environment, type);
  const auto storage = static_cast<size_t>(type.record->storage());
  return kMakers.at(storage - static_cast<size_t>(TypeKind::Boolean))(environment, type);
}

}  // namespace zmeta::lua
