// Booleans, numbers, enums and pointers.

#include <type_traits>

#include "runtime/lua/converter.h"

namespace zmeta::lua {
namespace {

template <typename T>
class ScalarConverter final : public Converter {
 public:
  ScalarConverter(Environment& environment, TypeBinding& type)
      : Converter(environment, type,
                  {.storage = Storage::kScalar,
                   .size = sizeof(T),
                   .is_int32 = std::is_same_v<T, int32_t>}) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    return ReadScalar<T>(L, index, scratch);
  }
  void Push(lua_State* L, void* value) const override { PushScalar<T>(L, value); }
};

template <typename T>
const Converter& New(Environment& environment, TypeBinding& type) {
  // On a host with no MVID, an enum may have another size than it had when it was planned.
  if (type.kind == TypeKind::Enum && type.klass != nullptr) {
    const host::ValueLayout layout = environment.host.LayoutOf(type.klass);
    if (layout.size != sizeof(T) || layout.holds_references) {
      Fail(NameOf(type), " has another size than ", type.plan().file().name(), " gives it");
    }
  }
  return environment.arena.New<ScalarConverter<T>>(environment, type);
}

}  // namespace

const Converter& NewScalarConverter(Environment& environment, TypeBinding& type) {
  // In the order of TypeKind, from Boolean on.
  static constexpr std::array kMakers = {New<bool>,    New<uint16_t>, New<int8_t>,   New<uint8_t>,
                                         New<int16_t>, New<uint16_t>, New<int32_t>,  New<uint32_t>,
                                         New<int64_t>, New<uint64_t>, New<intptr_t>, New<uintptr_t>,
                                         New<float>,   New<double>};
  if (IsPointer(type.kind)) return New<void*>(environment, type);
  const auto storage = static_cast<size_t>(type.record->storage());
  return kMakers.at(storage - static_cast<size_t>(TypeKind::Boolean))(environment, type);
}

}  // namespace zmeta::lua
