#include "runtime/lua/types/arrays.h"

#include <algorithm>

#include "runtime/binding/core_calls.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/members.h"

namespace zmeta::lua {
namespace {

constexpr int kArray = 1;
constexpr int kFirstIndex = 2;

// Pins the array, and returns its type.
Type& RequireArray(Environment& environment, lua_State* L, bool any_rank, Object** array) {
  const Instance* instance = ToInstance(L, kArray);
  Type* type = nullptr;
  if (instance != nullptr) {
    type = IsArray(instance->view->type.kind) ? &instance->view->type : RuntimeTypeOf(*instance);
  }
  if (type == nullptr || !(any_rank ? IsArray(type->kind) : type->kind == TypeKind::Vector)) {
    FailAsMismatch(environment, L, kArray, any_rank ? "an array" : "a one-dimensional array");
  }
  environment.host.Pin(instance->reference, array);
  return *type;
}

}  // namespace

class Elements {
 public:
  explicit Elements(TypeView& view)
      : environment_(view.environment),
        type_(view.type),
        class_(environment_.binder.ClassOf(type_)),
        converter_(Converter::For(environment_, AsOneValue(type_.element()))),
        rank_(std::max<int>(type_.rank, 1)) {}

  [[gnu::always_inline]] static int Get(lua_State* L, Elements& self) {
    void* scalar = self.FindScalar(L, 0);
    if (scalar == nullptr) return GetGenerally(L, self);
    self.converter_.Push(L, scalar);
    return 1;
  }

  [[gnu::always_inline]] static int Set(lua_State* L, Elements& self) {
    void* scalar = self.FindScalar(L, 1);
    uint64_t word;
    if (scalar == nullptr || self.converter_.Take(L, vm::Within(L, kValue), &word) == nullptr) {
      return SetGenerally(L, self);
    }
    host::CopyValue(scalar, &word, self.converter_.layout().size);
    return 0;
  }

 private:
  // The place of an element of a one-dimensional array of scalars, which needs no pinning and no
  // write barrier. Null if anything about the call is unusual.
  [[gnu::always_inline]] void* FindScalar(lua_State* L, int value_count) const {
    if (vm::Count(L) != kFirstIndex + value_count) return nullptr;
    const Instance* array = ToInstance(vm::Within(L, kArray), Form::kObject);
    const vm::Slot index = vm::Within(L, kFirstIndex);
    if (array == nullptr || array->klass != scalars_class_ || !index.is_integer()) return nullptr;
    const auto position = static_cast<lua_Unsigned>(index.integer());
    if (position >= host::ArrayLength(*array->reference)) return nullptr;
    return host::ArrayElements(*array->reference) + position * converter_.layout().size;
  }

  [[gnu::noinline]] static int GetGenerally(lua_State* L, Elements& self) {
    Object* pin = nullptr;
    self.converter_.Push(L, self.Locate(L, "get", 0, &pin));
    return 1;
  }

  [[gnu::noinline]] static int SetGenerally(lua_State* L, Elements& self) {
    const Converter& converter = self.converter_;
    const int index = kFirstIndex + self.rank_;
    if (vm::Count(L) != index) self.FailAsMiscalled(L, "set", 1);
    void* scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
    void* value =
        WithErrorPrefix([&] { return Concat(NameOf(self.type_), ".set: argument ", index - 1); },
                        [&] { return converter.Require(L, index, scratch); });
    const bool is_reference = converter.layout().storage == Storage::kReference;
    if (is_reference) value = converter.Detach(value, scratch);
    Object* pin = nullptr;
    void* place = self.Locate(L, "set", 1, &pin);
    if (is_reference && self.accepted_ != self.class_) {
      self.CheckCovariant(L, static_cast<Handle>(value));
    }
    converter.Store(place, value);
    return 0;
  }

  [[gnu::always_inline]] void* Locate(lua_State* L, const char* method, int value_count,
                                      Object** pin) {
    Instance* array = ToInstance(L, kArray);
    if (array == nullptr || vm::Count(L) != kArray + rank_ + value_count) {
      FailAsMiscalled(L, method, value_count);
    }
    if (array->klass != accepted_) {
      if (!environment_.binder.IsAssignable(class_, array->klass))
        FailAsMiscalled(L, method, value_count);
      accepted_ = array->klass;
    }
    size_t position = 0;
    if (type_.kind == TypeKind::Vector) {
      position = ReadIndex(L, method, kFirstIndex, {0, host::ArrayLength(*array->reference)});
    } else {
      for (int i = 0; i < rank_; ++i) {
        const host::Dimension dimension = environment_.host.DimensionOf(array->reference, i);
        position = position * dimension.length + ReadIndex(L, method, kFirstIndex + i, dimension);
      }
    }
    return array->PinFields(environment_.host, pin) + host::kArrayHeaderSize +
           position * converter_.layout().size;
  }

  [[gnu::always_inline]] size_t ReadIndex(lua_State* L, const char* method, int index,
                                          host::Dimension dimension) const {
    lua_Integer number = 0;
    const bool is_whole = vm::Within(L, index).ToInteger(number);
    const lua_Unsigned offset = static_cast<lua_Unsigned>(number) - dimension.lower_bound;
    if (!is_whole || offset >= dimension.length) FailAsOutOfRange(L, method, index, dimension);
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
    host.TypeObject(accepted_, &array_type);
    environment_.Get<CoreCalls>().Call(CoreCall::kElementType, &array_type, element_type);
    if (environment_.binder.IsAssignable(host.ClassOfTypeObject(&element_type.object), klass))
      return;
    Fail(NameOf(type_), ".set: the array is really a ", Describe(environment_, L, kArray),
         ", which cannot hold ", Describe(environment_, L, kFirstIndex + rank_));
  }

  [[noreturn]] void FailAsMiscalled(lua_State* L, const char* method, int value_count) const {
    const Instance* array = ToInstance(L, kArray);
    if (array == nullptr || !environment_.binder.IsAssignable(class_, array->klass)) {
      Fail(NameOf(type_), ".", method, ": expected the array as the receiver, got ",
           Describe(environment_, L, kArray), ". Call it with a colon, as in array:", method, "()");
    }
    Fail(NameOf(type_), ".", method, ": expected ", rank_, rank_ == 1 ? " index" : " indices",
         value_count > 0 ? " and a value" : "", ", got ", vm::Count(L) - 1, " arguments");
  }

  [[noreturn]] void FailAsOutOfRange(lua_State* L, const char* method, int index,
                                     host::Dimension dimension) const {
    Fail(NameOf(type_), ".", method, ": argument ", index - 1,
         ": index out of range: expected an integer in [", dimension.lower_bound, ", ",
         int64_t{dimension.lower_bound} + dimension.length, "), got ",
         Describe(environment_, L, index));
  }

  Environment& environment_;
  Type& type_;
  host::Class* class_;
  const Converter& converter_;
  int rank_;
  host::Class* scalars_class_ =
      type_.kind == TypeKind::Vector && !converter_.layout().push_allocates ? class_ : nullptr;
  host::Class* accepted_ = nullptr;  // The class of the last receiver.
};

Elements& NewElements(TypeView& view) { return view.environment.arena.New<Elements>(view); }
int GetElement(lua_State* L, Elements& elements) { return Elements::Get(L, elements); }
int SetElement(lua_State* L, Elements& elements) { return Elements::Set(L, elements); }

bool PushArrayMethod(lua_State* L, TypeView& view, std::string_view name) {
  if (!IsArrayMethod(view.type, name)) return false;
  Elements& elements = NewElements(view);
  name == "get" ? PushClosure<GetElement>(L, elements) : PushClosure<SetElement>(L, elements);
  return true;
}

int CountElements(lua_State* L, Environment& environment) {
  Object* array = nullptr;
  RequireArray(environment, L, /*any_rank=*/true, &array);
  lua_pushinteger(L, host::ArrayLength(array));
  return 1;
}

int ToBytes(lua_State* L, Environment& environment) {
  Object* array = nullptr;
  Type& type = RequireArray(environment, L, /*any_rank=*/false, &array);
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
  Type& type = RequireArray(environment, L, /*any_rank=*/false, &array);
  const Converter& element = Converter::For(environment, AsOneValue(type.element()));
  const uint32_t length = host::ArrayLength(array);
  lua_createtable(L, static_cast<int>(length), 0);
  for (uint32_t i = 0; i < length; ++i) {
    element.Push(L, host::ArrayElements(array) + size_t{i} * element.layout().size);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

}  // namespace zmeta::lua
