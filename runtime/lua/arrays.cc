#include "runtime/lua/arrays.h"

#include <cstring>
#include <utility>

#include "runtime/lua/ranking.h"

namespace zmeta::lua {
namespace {

constexpr int kArray = 1;
constexpr int kFirstIndex = 2;
constexpr lua_Integer kMaxLength = INT32_MAX;
// IL2CPP crashes where an allocation fails, so an absurd one must not reach it.
constexpr uint64_t kMaxBytes = uint64_t{2} << 30;

void CheckSize(const Converter& element, uint64_t length) {
  if (length > kMaxLength) Fail("an array may have at most ", kMaxLength, " elements");
  if (length * element.layout().size > kMaxBytes)
    Fail("an array may take at most 2 GiB, and ", length, " of ", NameOf(element.type()),
         " take more");
}

// Pins the array, and returns its type.
TypeBinding& RequireArray(Environment& environment, lua_State* L, bool any_rank, Object** array) {
  const Instance* instance = ToInstance(L, kArray, environment);
  TypeBinding* type = nullptr;
  if (instance != nullptr) {
    type = IsArray(instance->view->type.kind) ? &instance->view->type : RuntimeTypeOf(*instance);
  }
  if (type == nullptr || !(any_rank ? IsArray(type->kind) : type->kind == TypeKind::Vector)) {
    FailAsMismatch(environment, L, kArray, any_rank ? "an array" : "a one-dimensional array");
  }
  environment.host.Pin(instance->slot, array);
  return *type;
}

}  // namespace

class Elements {
 public:
  explicit Elements(Facade& facade)
      : environment_(facade.environment),
        type_(facade.type),
        converter_(Converter::For(environment_, SingleSlot(type_.element()))),
        rank_(std::max<int>(type_.rank, 1)) {}

  [[gnu::always_inline]] static int Get(lua_State* L, Elements& self) {
    Object* pin = nullptr;
    self.converter_.PushHot(L, self.Locate(L, "get", 0, &pin));
    return 1;
  }

  static int Set(lua_State* L, Elements& self) {
    const Converter& converter = self.converter_;
    const int index = kFirstIndex + self.rank_;
    if (lua_gettop(L) != index) self.FailAsMiscalled(L, "set", 1);
    void* scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
    void* value = About([&] { return Concat(NameOf(self.type_), ".set: argument ", index - 1); },
                        [&] { return converter.Require(L, index, scratch); });
    const bool is_reference = converter.layout().storage == Storage::kReference;
    if (is_reference) value = converter.Detach(value, scratch);
    Object* pin = nullptr;
    void* place = self.Locate(L, "set", 1, &pin);
    if (is_reference && self.admitted_ != self.type_.klass) {
      self.CheckCovariant(L, static_cast<Handle>(value));
    }
    converter.Store(place, value);
    return 0;
  }

 private:
  [[gnu::always_inline]] void* Locate(lua_State* L, const char* method, int value_count,
                                      Object** pin) {
    Instance* array = ToInstance(L, kArray, environment_);
    if (array == nullptr || lua_gettop(L) != kArray + rank_ + value_count) {
      FailAsMiscalled(L, method, value_count);
    }
    if (array->klass != admitted_) {
      if (!environment_.binder.IsAssignable(type_.klass, array->klass))
        FailAsMiscalled(L, method, value_count);
      admitted_ = array->klass;
    }
    size_t position = 0;
    if (type_.kind == TypeKind::Vector) {
      position = ReadIndex(L, method, kFirstIndex, {0, host::ArrayLength(*array->slot)});
    } else {
      for (int i = 0; i < rank_; ++i) {
        const host::Dimension dimension = environment_.host.DimensionOf(array->slot, i);
        position = position * dimension.length + ReadIndex(L, method, kFirstIndex + i, dimension);
      }
    }
    const bool is_scalar = converter_.layout().storage == Storage::kScalar;
    std::byte* object = is_scalar ? array->fields() : array->PinFields(environment_.host, pin);
    return object + host::kArrayHeaderSize + position * converter_.layout().size;
  }

  size_t ReadIndex(lua_State* L, const char* method, int index, host::Dimension dimension) const {
    int is_whole = 0;
    const lua_Integer number =
        lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
    const lua_Unsigned offset = static_cast<lua_Unsigned>(number) - dimension.lower_bound;
    if (is_whole == 0 || offset >= dimension.length) FailAsOutOfRange(L, method, index, dimension);
    return offset;
  }

  // A string[] viewed as an object[] still takes only strings.
  void CheckCovariant(lua_State* L, Handle value) const {
    host::Host& host = environment_.host;
    Object* pin = nullptr;
    host::Class* klass = host.Identify(value, &pin).klass;
    if (klass == nullptr) return;
    Object* array_type = nullptr;
    Word element_type;
    host.TypeObject(admitted_, &array_type);
    environment_.core_calls.Call(CoreCall::kElementType, &array_type, element_type);
    if (environment_.binder.IsAssignable(host.ClassOfTypeObject(&element_type.object), klass))
      return;
    Fail(NameOf(type_), ".set: the array is really a ", Describe(environment_, L, kArray),
         ", which cannot hold ", Describe(environment_, L, kFirstIndex + rank_));
  }

  [[noreturn]] void FailAsMiscalled(lua_State* L, const char* method, int value_count) const {
    const Instance* array = ToInstance(L, kArray, environment_);
    if (array == nullptr || !environment_.binder.IsAssignable(type_.klass, array->klass)) {
      Fail(NameOf(type_), ".", method, ": expected the array as the receiver, got ",
           Describe(environment_, L, kArray), ". Call it with a colon, as in array:", method, "()");
    }
    Fail(NameOf(type_), ".", method, ": expected ", rank_, rank_ == 1 ? " index" : " indices",
         value_count > 0 ? " and a value" : "", ", got ", lua_gettop(L) - 1, " arguments");
  }

  [[noreturn]] void FailAsOutOfRange(lua_State* L, const char* method, int index,
                                     host::Dimension dimension) const {
    Fail(NameOf(type_), ".", method, ": argument ", index - 1,
         ": index out of range: expected an integer in [", dimension.lower_bound, ", ",
         int64_t{dimension.lower_bound} + dimension.length, "), got ",
         Describe(environment_, L, index));
  }

  Environment& environment_;
  TypeBinding& type_;
  const Converter& converter_;
  int rank_;
  host::Class* admitted_ = nullptr;  // The class of the last receiver.
};

Elements& NewElements(Facade& facade) { return facade.environment.arena.New<Elements>(facade); }
int GetElement(lua_State* L, Elements& elements) { return Elements::Get(L, elements); }
int SetElement(lua_State* L, Elements& elements) { return Elements::Set(L, elements); }

const Converter& VectorConverter::element() const {
  if (element_ == nullptr) element_ = &For(environment(), SingleSlot(type().element()));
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
  if (const std::string_view bytes = ToView(L, index); bytes.data() != nullptr) {
    if (type().element().kind != TypeKind::Byte) return nullptr;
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
  About([&] { return Concat("element ", i); },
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

bool PushArrayMethod(lua_State* L, Facade& facade, std::string_view name) {
  if (!IsArray(facade.type.kind) || (name != "get" && name != "set")) return false;
  Elements& elements = NewElements(facade);
  name == "get" ? PushClosure<GetElement>(L, elements) : PushClosure<SetElement>(L, elements);
  return true;
}

void PushNewArray(Environment& environment, lua_State* L, TypeBinding& type,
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
  environment.objects.PushObject(L, &array, Facade::Of(environment, type));
}

void PushBytes(Environment& environment, lua_State* L, Handle bytes) {
  Object* array = nullptr;
  environment.host.Pin(bytes, &array);
  if (array == nullptr) return lua_pushnil(L);
  lua_pushlstring(L, reinterpret_cast<char*>(host::ArrayElements(array)), host::ArrayLength(array));
}

int CountElements(lua_State* L, Environment& environment) {
  Object* array = nullptr;
  RequireArray(environment, L, /*any_rank=*/true, &array);
  lua_pushinteger(L, host::ArrayLength(array));
  return 1;
}

int ToBytes(lua_State* L, Environment& environment) {
  Object* array = nullptr;
  TypeBinding& type = RequireArray(environment, L, /*any_rank=*/false, &array);
  const Converter::Layout& element = Converter::Plain(environment, type.element()).layout();
  if (element.storage != Storage::kScalar && element.storage != Storage::kPlainStruct) {
    Fail("the elements of ", NameOf(type), " are or hold references");
  }
  lua_pushlstring(L, reinterpret_cast<char*>(host::ArrayElements(array)),
                  size_t{host::ArrayLength(array)} * element.size);
  return 1;
}

int ToTable(lua_State* L, Environment& environment) {
  Object* array = nullptr;
  TypeBinding& type = RequireArray(environment, L, /*any_rank=*/false, &array);
  const Converter& element = Converter::For(environment, SingleSlot(type.element()));
  const uint32_t length = host::ArrayLength(array);
  lua_createtable(L, static_cast<int>(length), 0);
  for (uint32_t i = 0; i < length; ++i) {
    element.Push(L, host::ArrayElements(array) + size_t{i} * element.layout().size);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

}  // namespace zmeta::lua
