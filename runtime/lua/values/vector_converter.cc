#include "runtime/lua/values/vector_converter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <utility>

#include "runtime/lua/state/guard.h"

namespace zmeta::lua {
namespace {

constexpr lua_Integer kMaxLength = INT32_MAX;
// IL2CPP crashes where an allocation fails, so an absurd one must not reach it.
constexpr uint64_t kMaxBytes = uint64_t{2} << 30;

void CheckSize(const Converter& element, uint64_t length) {
  if (length > kMaxLength) Fail("an array may have at most ", kMaxLength, " elements");
  if (length * element.layout().size > kMaxBytes)
    Fail("an array may take at most 2 GiB, and ", length, " of ", NameOf(element.type()),
         " take more");
}

}  // namespace

const Converter& VectorConverter::element() const {
  if (element_ == nullptr) element_ = &For(environment(), AsOneValue(type().element()));
  return *element_;
}

std::byte* VectorConverter::NewVector(size_t length, void* scratch) const {
  CheckSize(element(), length);
  const host::Dimension dimension{0, static_cast<uint32_t>(length)};
  auto* array = static_cast<Object**>(scratch);
  environment().host.NewArray(environment().binder.ClassOf(type()), {&dimension, 1}, array);
  return host::ArrayElements(*array);
}

void* VectorConverter::Read(lua_State* L, int index, void* scratch) const {
  if (const std::string_view bytes = ToText(L, index); bytes.data() != nullptr) {
    if (!type().is_bytes()) return nullptr;
    std::memcpy(NewVector(bytes.size(), scratch), bytes.data(), bytes.size());
    return scratch;
  }
  if (!lua_istable(L, index)) return ReadObject(L, index, scratch);

  ReserveStack(L, 2);
  if (!IsSequence(L, index)) {
    Fail("expected ", NameOf(type()),
         ", got a table that is no sequence: it has holes or other keys");
  }
  const size_t length = lua_rawlen(L, index);
  std::byte* place = NewVector(length, scratch);
  const Converter& converter = element();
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
  std::byte* place = NewVector(end - index, scratch);
  const Converter& converter = element();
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
    if (!std::in_range<int32_t>(lower_bounds[i]) || lower_bounds[i] + lengths[i] > kMaxLength) {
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
