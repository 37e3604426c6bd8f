#include "runtime/lua/values/vector_converter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <utility>

#include "platform/numbers.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/limits.h"

namespace zmeta::lua {
namespace {

constexpr lua_Integer kMaxLength = INT32_MAX;
// IL2CPP crashes where an allocation fails, so an absurd one must not reach it. A 32-bit process
// seldom has a larger stretch of free addresses.
constexpr uint64_t kMaxBytes = sizeof(void*) == 4 ? 512 << 20 : uint64_t{2} << 30;

bool IsAllowedSize(const Converter& element, uint64_t length) {
  return length <= kMaxLength && length * element.layout().size <= kMaxBytes;
}

void CheckSize(const Converter& element, uint64_t length) {
  if (IsAllowedSize(element, length)) return;
  if (length > kMaxLength) Fail("an array may have at most ", kMaxLength, " elements");
  Fail("an array may take at most ", kMaxBytes >> 20, " MiB, and ", length, " of ",
       NameOf(element.type()), " take more");
}

}  // namespace

void VectorConverter::PrepareFor(size_t length) const {
  if (element_ == nullptr) {
    const Converter& element = For(environment(), AsOneValue(type().element()));
    class_ = environment().binder.ClassOf(type());
    element_ = &element;
  }
  CheckSize(*element_, length);
}

std::byte* VectorConverter::NewVector(size_t length, void* scratch) const {
  if (Limits* limits = environment().limits) {
    limits->SpendManaged(host::kArrayHeaderSize + uint64_t{length} * element_->layout().size);
  }
  const host::Dimension dimension{0, static_cast<uint32_t>(length)};
  auto* array = static_cast<Object**>(scratch);
  environment().host.NewArray(class_, {&dimension, 1}, array);
  return host::ArrayElements(*array);
}

template <typename ValueAt>
[[gnu::always_inline]] inline void* VectorConverter::TakeElements(lua_State* L, size_t length,
                                                                  ValueAt value_at,
                                                                  void* scratch) const {
  const Converter& converter = *element_;
  if (!IsAllowedSize(converter, length)) return nullptr;
  std::byte* place = NewVector(length, scratch);
  void* element_scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
  for (size_t i = 0; i < length; ++i, place += converter.layout().size) {
    void* element = converter.Take(L, value_at(i), element_scratch);
    if (element == nullptr) return nullptr;
    converter.Store(place, element);
  }
  return scratch;
}

void* VectorConverter::Take(lua_State* L, vm::Slot value, void* scratch) const {
  if (!value.is_table() && !value.is_string()) return TakeObject(value, scratch);
  if (element_ == nullptr) return nullptr;
  if (value.is_string()) {
    const std::string_view bytes = value.text();
    if (!type().is_bytes() || !IsAllowedSize(*element_, bytes.size())) return nullptr;
    std::memcpy(NewVector(bytes.size(), scratch), bytes.data(), bytes.size());
    return scratch;
  }

  const vm::RawTable table(value);
  const std::optional<size_t> length = SequenceLength(environment(), value);
  if (!length) return nullptr;
  return TakeElements(
      L, *length, [=](size_t i) { return table[static_cast<lua_Integer>(i) + 1]; }, scratch);
}

void* VectorConverter::TakeAll(lua_State* L, Arguments values, void* scratch) const {
  if (element_ == nullptr) return nullptr;
  const auto value_at = [=](size_t i) { return vm::Within(L, values.first + static_cast<int>(i)); };
  return TakeElements(L, values.count, value_at, scratch);
}

void* VectorConverter::ReadSlowly(lua_State* L, int index, void* scratch) const {
  if (lua_type(L, index) == LUA_TSTRING && type().is_bytes()) {
    PrepareFor(lua_rawlen(L, index));
    return Take(L, vm::At(L, index), scratch);
  }
  if (!lua_istable(L, index)) return ObjectConverter::ReadSlowly(L, index, scratch);

  ReserveStack(L, 2);
  if (!IsSequence(environment(), L, index)) {
    Fail("expected ", NameOf(type()),
         ", got a table that is no sequence: it has holes or other keys");
  }
  const size_t length = lua_rawlen(L, index);
  PrepareFor(length);
  std::byte* place = NewVector(length, scratch);
  const Converter& converter = *element_;
  void* element_scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
  size_t i = 1;
  WithErrorPrefix([&] { return Concat("element ", i); },
                  [&] {
                    for (; i <= length; ++i, place += converter.layout().size) {
                      lua_rawgeti(L, index, static_cast<lua_Integer>(i));
                      converter.Store(place, converter.Require(L, lua_gettop(L), element_scratch));
                      lua_pop(L, 1);
                    }
                  });
  return scratch;
}

void* VectorConverter::Gather(lua_State* L, int& index, int end, void* scratch) const {
  PrepareFor(end - index);
  std::byte* place = NewVector(end - index, scratch);
  const Converter& converter = *element_;
  void* element_scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
  for (; index < end; ++index, place += converter.layout().size) {
    converter.Store(place, converter.Require(L, index, element_scratch));
  }
  return scratch;
}

void PushNewArray(Environment& environment, lua_State* L, Type& type,
                  std::span<const lua_Integer> lower_bounds, std::span<const lua_Integer> lengths) {
  std::array<host::Dimension, kMaxArrayRank> dimensions{};
  const Converter& element = Converter::Plain(environment, type.element());
  lua_Integer total = 1;
  for (size_t i = 0; i < lengths.size(); ++i) {
    if (lengths[i] < 0) Fail("an array's length cannot be ", lengths[i]);
    CheckSize(element, lengths[i]);
    CheckSize(element, total *= std::max<lua_Integer>(lengths[i], 1));
    if (!InRange<int32_t>(lower_bounds[i]) || lower_bounds[i] + lengths[i] > kMaxLength) {
      Fail("with the lower bound ", lower_bounds[i], ", the indices do not fit a System.Int32");
    }
    dimensions.at(i) = {static_cast<int32_t>(lower_bounds[i]), static_cast<uint32_t>(lengths[i])};
  }
  Object* array = nullptr;
  environment.host.NewArray(environment.binder.ClassOf(type), {dimensions.data(), lengths.size()},
                            &array);
  environment.Get<ObjectTable>().PushObject(L, &array, TypeView::Of(environment, type));
}

void PushBytes(Environment& environment, lua_State* L, Handle bytes) {
  Object* array = nullptr;
  environment.host.Pin(bytes, &array);
  if (array == nullptr) return lua_pushnil(L);
  lua_pushlstring(L, reinterpret_cast<char*>(host::ArrayElements(array)), host::ArrayLength(array));
}

}  // namespace zmeta::lua
