#include "runtime/lua/values/struct_converter.h"

#include <cstring>

#include "platform/error.h"

namespace zmeta::lua {
namespace {

// Its scratch holds the Nullable, then the scratch of its element.
class NullableConverter final : public Converter {
 public:
  NullableConverter(Type& type, const Layout& layout, const Converter& element)
      : Converter(element.environment(), type, layout),
        element_(element),
        has_value_offset_(OffsetOf("hasValue")),
        value_offset_(OffsetOf("value")) {}

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    if (value.is_nil()) return ZeroWords(scratch, layout().size);
    return Wrap(element_.Take(L, value, ElementScratch(scratch)), scratch);
  }

  void Push(lua_State* L, void* value) const override {
    auto* nullable = static_cast<std::byte*>(value);
    if (nullable[has_value_offset_] == std::byte{0}) return lua_pushnil(L);
    element_.Push(L, nullable + value_offset_);
  }

 private:
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    return Wrap(element_.Convert(L, index, ElementScratch(scratch)), scratch);
  }

  void* ElementScratch(void* scratch) const {
    return static_cast<std::byte*>(scratch) + RoundToWords(layout().size);
  }

  void* Wrap(void* element, void* scratch) const {
    if (element == nullptr) return nullptr;
    auto* nullable = static_cast<std::byte*>(ZeroWords(scratch, layout().size));
    nullable[has_value_offset_] = std::byte{1};
    host::CopyValue(nullable + value_offset_, element, element_.layout().size);
    return nullable;
  }

  uint32_t OffsetOf(const char* name) const {
    const host::FieldSummary field =
        environment().host.FindField(environment().binder.ClassOf(type()), name);
    if (field.field == nullptr) Fail(NameOf(type()), " has no field '", name, "'");
    return field.offset - host::kObjectHeaderSize;
  }

  const Converter& element_;
  uint32_t has_value_offset_;
  uint32_t value_offset_;
};

}  // namespace

Converter::Layout LayoutOfStruct(Environment& environment, Type& type) {
  if (type.is(fb::TypeFlags::StackOnly)) {
    Fail(NameOf(type), " is a ref struct, which Lua cannot hold");
  }
  const host::ValueLayout value = environment.host.LayoutOf(environment.binder.ClassOf(type));
  if (value.size > kMaxValueSize) {
    Fail(NameOf(type), " has ", value.size, " bytes, but a struct may have at most ",
         kMaxValueSize);
  }
  return {value.holds_references ? Storage::kStructWithReferences : Storage::kPlainStruct,
          value.size};
}

const Converter& NewStructConverter(Environment& environment, Type& type) {
  Converter::Layout layout = LayoutOfStruct(environment, type);
  if (type.kind != TypeKind::Nullable) {
    return environment.arena.New<StructConverter>(environment, type, layout);
  }
  const Converter& element = Converter::For(environment, AsOneValue(type.element()));
  layout.scratch_size += element.layout().scratch_size;
  return environment.arena.New<NullableConverter>(type, layout, element);
}

}  // namespace zmeta::lua
