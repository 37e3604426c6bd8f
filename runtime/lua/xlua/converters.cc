// The values that look different under xLua.
#include <array>
#include <clocale>
#include <cstring>
#include <utility>

#include "platform/error.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/core_calls.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/delegates/delegate_converter.h"
#include "runtime/lua/state/weak_values.h"
#include "runtime/lua/values/any_converter.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/values/stack_ranker.h"
#include "runtime/lua/values/vector_converter.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/members.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

// Reads as Base does, and pushes an object as its own class, whatever was declared.
template <typename Base>
class AtRuntimeType : public Base {
 public:
  AtRuntimeType(Environment& environment, Type& type) : Base(environment, type) {}

  void Push(lua_State* L, void* value) const final {
    Environment& environment = this->environment();
    Object* pinned = nullptr;
    const host::Identity identity = environment.host.Identify(static_cast<Handle>(value), &pinned);
    if (pinned == nullptr) return lua_pushnil(L);
    const Appearance* known = appearances_.Find(identity.klass);
    const Appearance appearance = known ? *known : Learn(identity.klass);
    if (appearance.unboxer != nullptr) return appearance.unboxer->PushUnboxed(L, &pinned);
    this->objects().PushIdentified(L, &pinned, identity, *appearance.view);
  }

 private:
  [[gnu::noinline]] Appearance Learn(host::Class* klass) const {
    Environment& environment = this->environment();
    return appearances_.Set(environment.arena, klass,
                            XLuaDialect::Of(environment).AppearanceOf(klass));
  }

  mutable AddressMap<host::Class, Appearance> appearances_;
};

// For a type that a type table fits. PushSubstitute serves each type table the first time.
class TypeConverter : public AtRuntimeType<ObjectConverter> {
 public:
  using AtRuntimeType::AtRuntimeType;

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    if (value.is_userdata()) return TakeObject(value, scratch);
    if (!value.is_table()) return ObjectConverter::Take(L, value, scratch);
    const TypeView* view = views_.FindByTable(value);
    return view && view->type_object ? TakeObject(view->type_object.slot(), scratch) : nullptr;
  }

 private:
  const TypeViews& views_ = environment().Get<TypeViews>();
};

// Finds XLua.RawObject in the host, since a class that implements it need not be in a plan.
class RawObjects {
 public:
  explicit RawObjects(Environment& environment) : environment_(environment) {
    host::Host& host = environment.host;
    host::Assembly* zlua = host.FindAssembly("ZLua");
    interface_ = zlua ? host.FindClass(zlua, {"XLua", "RawObject", nullptr, 0}) : nullptr;
    get_target_ = host::FindMethod(host, interface_, "get_Target", 0);
  }

  // False unless the value is a RawObject.
  bool ReadTarget(vm::Slot value, Object** target) const {
    Instance* instance = get_target_ ? ToInstance(value) : nullptr;
    if (instance == nullptr || !environment_.binder.IsAssignable(interface_, instance->klass))
      return false;
    Object* box = nullptr;
    Word result;
    environment_.Get<CoreCalls>().Call(get_target_, AsObject(*instance, &box), &result, nullptr);
    environment_.host.Pin(&result.object, target);
    return true;
  }

 private:
  Environment& environment_;
  host::Class* interface_;
  host::Method* get_target_;
};

// Takes a RawObject for its target. Base never gets to see one, so its Take goes on declining them.
template <typename Base>
class Unwrapping : public Base {
 public:
  using Base::Base;

 protected:
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    Environment& environment = this->environment();
    auto* target = static_cast<Object**>(scratch);
    const vm::Slot value = vm::At(L, index);
    if (!value.is_userdata() || !environment.template Get<RawObjects>().ReadTarget(value, target))
      return Base::ReadSlowly(L, index, scratch);
    return *target == nullptr || this->Accepts(environment.host.ClassOfObject(*target)) ? target
                                                                                        : nullptr;
  }
};

// `object`, in which every integer is a long.
class LongsConverter final : public AnyConverter<Unwrapping<TypeConverter>> {
 public:
  using AnyConverter::AnyConverter;

 private:
  TypeKind KindToTakeFor(vm::Slot literal) const override {
    return literal.is_integer() ? TypeKind::Int64 : AnyConverter::KindToTakeFor(literal);
  }
};

// For an interface, which a table implements through its bridge.
class InterfaceConverter final : public AtRuntimeType<ObjectConverter> {
 public:
  using AtRuntimeType::AtRuntimeType;

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    if (value.is_userdata()) return TakeObject(value, scratch);
    if (!value.is_table()) return ObjectConverter::Take(L, value, scratch);
    return bridge_ && IsPlainTable(value) ? bridge_->Take(L, value, scratch) : nullptr;
  }

 private:
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    const vm::Slot value = vm::At(L, index);
    if (!value.is_table() || !IsPlainTable(value))
      return ObjectConverter::ReadSlowly(L, index, scratch);
    Type* bridge = xlua_rules::FindBridge(environment().binder, type());
    if (bridge == nullptr) {
      Fail("expected ", NameOf(type()),
           ", got a table. That needs a [CSharpCallLua] mark or list, ",
           "with a generic interface closed, and the woven class '...$Lua' in the plans");
    }
    bridge_ = &Plain(environment(), *bridge);
    return bridge_->Read(L, index, scratch);
  }

  bool IsPlainTable(vm::Slot table) const {
    return environment().Get<TypeViews>().FindByTable(table) == nullptr && !IsNamespace(table);
  }

  mutable const Converter* bridge_ = nullptr;
};

class ByteStringConverter final : public Unwrapping<VectorConverter> {
 public:
  using Unwrapping::Unwrapping;

  void Push(lua_State* L, void* value) const override {
    PushBytes(environment(), L, static_cast<Handle>(value));
  }
};

using NumberBuffer = std::array<char, 48>;

// Gives the text that lua_tostring would. That allocates, and so could run a finalizer.
std::string_view FormatNumber(vm::Slot number, NumberBuffer& buffer) {
  char* text = buffer.data();
  if (number.is_integer()) {
    lua_integer2str(text, buffer.size(), number.integer());
    return text;
  }
  size_t length = lua_number2str(text, buffer.size(), number.floating());
  if (std::strspn(text, "-0123456789") == length) {
    text[length++] = lua_getlocaledecpoint();
    text[length++] = '0';
  }
  return {text, length};
}

// The next two take values that would not fit when an overload is chosen. They are what makes
// `label.text = 5` and `o:SetActive(a and b)` work.
class TextConverter final : public StringConverter {
 public:
  using StringConverter::StringConverter;

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    if (value.type() != LUA_TNUMBER) return StringConverter::Take(L, value, scratch);
    NumberBuffer buffer;
    strings().New(FormatNumber(value, buffer), static_cast<Object**>(scratch));
    return scratch;
  }
};

class TruthConverter final : public Converter {
 public:
  TruthConverter(Environment& environment, Type& type)
      : Converter(environment, type,
                  {.storage = Storage::kScalar, .size = sizeof(bool), .is_bare_scalar = true}) {}

  void* Take(lua_State* /*L*/, vm::Slot value, void* scratch) const override {
    return value.is_userdata() ? nullptr : StoreTruth(value.is_true(), scratch);
  }

  void Push(lua_State* L, void* value) const override { PushScalar<bool>(L, value); }

 private:
  static void* StoreTruth(bool truth, void* scratch) {
    host::Store<uint64_t>(scratch, truth);
    return scratch;
  }

  // An object may have a conversion of its own, as Unity's do.
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    StackRanker ranker(environment(), L);
    if (ranker.FindUserConversionAt(lua_absindex(L, index), type()) != nullptr) return nullptr;
    return StoreTruth(true, scratch);
  }
};

class IntPtrConverter final : public Converter {
 public:
  IntPtrConverter(Environment& environment, Type& type)
      : Converter(environment, type, {Storage::kScalar, sizeof(void*)}) {}

  void* Take(lua_State* /*L*/, vm::Slot value, void* scratch) const override {
    return value.type() == LUA_TNUMBER ? TakeScalar<intptr_t>(value, scratch)
                                       : handles_.TakeAddress(value, scratch);
  }

  void Push(lua_State* L, void* value) const override { PushScalar<void*>(L, value); }

 private:
  const OpaqueHandles& handles_ = environment().Get<OpaqueHandles>();
};

// One userdata for each value, so that `==` and table keys work. The first values are kept for
// good, so that using them again allocates nothing. Any later one lasts only while a script can
// reach it.
class EnumConverter final : public Converter {
 public:
  explicit EnumConverter(const Converter& integers)
      : Converter(
            integers.environment(), integers.type(),
            {.storage = Storage::kScalar, .size = integers.layout().size, .push_allocates = true}),
        integers_(integers),
        view_(TypeView::Of(environment(), type())),
        class_(environment().binder.ClassOf(type())) {}

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    Instance* instance = ToInstance(value);
    if (instance == nullptr) return TakeLiteral(L, value, scratch);
    if (instance->klass != class_) return nullptr;
    host::Store(scratch, Extend(instance->fields() + host::kObjectHeaderSize));
    return scratch;
  }

  void Push(lua_State* L, void* value) const override {
    const lua_Integer number = Extend(value);
    const vm::Slot known = values_ ? values_.table()[number] : vm::Slot::Nil();
    known.is_nil() ? PushUnkept(L, number) : vm::Push(L, known);
  }

 private:
  using Key = std::pair<const Converter*, lua_Integer>;

  // Besides as many values as the enum has constants, this many are kept, for combined flags.
  static constexpr uint32_t kSpareRoom = 64;

  [[gnu::noinline]] void PushUnkept(lua_State* L, lua_Integer number) const {
    const auto make = [&] { ObjectTable::PushValue(L, &number, sizeof number, class_, view_); };
    if (room_ == 0) {
      ReserveStack(L, 0);
      return environment().Get<WeakValues<Key>>().Push(L, Key(this, number), make);
    }
    values_.PushTable(L);
    vm::Pop(L);
    make();
    // A finalizer that ran in the meantime may have made this value, or used up the room.
    if (room_ == 0 || !values_.table()[number].is_nil()) {
      vm::Pop(L);
      return Push(L, &number);
    }
    values_.table().Set(L, number, vm::At(L, -1));
    --room_;
  }

  [[gnu::noinline]] void* TakeLiteral(lua_State* L, vm::Slot value, void* scratch) const {
    return integers_.Take(L, value.is_string() && names_ ? names_.table()[value] : value, scratch);
  }

  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    const std::string_view name = ToText(L, index);
    if (name.data() == nullptr) return nullptr;
    const fb::Group* group = FindGroup(type(), Scope::kStatic, name);
    if (group == nullptr) Fail(NameOf(type()), " has no constant '", name, "'");
    Binder& binder = environment().binder;
    const Member& constant = binder.MemberOf(type(), group->target());
    const uint64_t bits = BitsOf(ConstantOf(binder, *constant.owner, *constant.record));
    ReserveStack(L, 1);
    names_.PushTable(L);
    vm::Pop(L);
    names_.table().Set(L, vm::At(L, index), vm::Copy::Integer(Extend(&bits)).slot());
    return Take(L, vm::At(L, index), scratch);
  }

  lua_Integer Extend(const void* value) const {
    uint64_t bits = 0;
    host::CopyValue(&bits, value, layout().size);
    const uint32_t unused = 64 - 8 * layout().size;
    return is_signed_ ? static_cast<lua_Integer>(bits << unused) >> unused
                      : static_cast<lua_Integer>(bits);
  }

  mutable Anchor names_;  // From the names that scripts have passed to their numbers.
  const Converter& integers_;
  const bool is_signed_ = IsSigned(type().record->storage());
  TypeView& view_;
  host::Class* class_;
  mutable Anchor values_;  // A table of those that are kept, by their numbers.
  mutable uint32_t room_ = type().record->members().count() + kSpareRoom;
};

}  // namespace

const Converter& XLuaDialect::NewConverter(const MarshalledType& target) {
  Type& type = *target.type;
  if (target.rule.kind != fb::MarshalKind::Default || KindHeldBy(type) != LuaKind::kOther) {
    return ZLuaDialect::NewConverter(target);
  }
  Arena& arena = environment_.arena;
  switch (type.kind) {
    case TypeKind::Boolean:
      return arena.New<TruthConverter>(environment_, type);
    case TypeKind::String:
      return arena.New<TextConverter>(environment_, type);
    case TypeKind::IntPtr:
      return arena.New<IntPtrConverter>(environment_, type);
    case TypeKind::Enum:
      return arena.New<EnumConverter>(NewScalarConverter(environment_, type));
    case TypeKind::Object:
      return arena.New<LongsConverter>(environment_, type);
    case TypeKind::Struct:
      return NewFilledStructConverter(environment_, type);
    case TypeKind::Class:
      if (xlua_rules::IsSystemType(type)) return arena.New<TypeConverter>(environment_, type);
      [[fallthrough]];
    case TypeKind::Array:
      return arena.New<AtRuntimeType<ObjectConverter>>(environment_, type);
    case TypeKind::Interface:
      return arena.New<InterfaceConverter>(environment_, type);
    case TypeKind::Delegate:
      return arena.New<AtRuntimeType<DelegateConverter>>(environment_, type);
    case TypeKind::Vector:
      if (type.is_bytes()) return arena.New<ByteStringConverter>(environment_, type);
      return arena.New<AtRuntimeType<VectorConverter>>(environment_, type);
    default:
      return ZLuaDialect::NewConverter(target);
  }
}

void PushEnum(Environment& environment, lua_State* L, int index, Type& type) {
  const Converter& converter = Converter::Plain(environment, type);
  uint64_t bits = 0;
  if (converter.Read(L, index, &bits) == nullptr) {
    FailAsMismatch(environment, L, index, NameOf(type));
  }
  converter.Push(L, &bits);
}

void PushTypeObject(lua_State* L, TypeView& view) {
  // A script may have released the userdata by hand.
  if (ToInstance(view.type_object.slot()) == nullptr) {
    Environment& environment = view.environment;
    Object* object = nullptr;
    environment.host.TypeObject(environment.binder.ClassOf(view.type), &object);
    ObjectsConverter(environment).Push(L, &object);
    view.type_object.Set(L);
  }
  view.type_object.Push(L);
}

}  // namespace zmeta::lua::xlua
