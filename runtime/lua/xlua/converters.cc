// The values that look different under xLua.
#include <array>
#include <clocale>
#include <cstring>

#include "platform/error.h"
#include "runtime/binding/constants.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/delegates/delegate_converter.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/stack_ranker.h"
#include "runtime/lua/values/vector_converter.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/members.h"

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
    if (identity.klass != last_class_) {
      last_appearance_ = XLuaDialect::Of(environment).AppearanceOf(identity.klass);
      last_class_ = identity.klass;
    }
    if (last_appearance_.unboxer != nullptr)
      return last_appearance_.unboxer->PushUnboxed(L, &pinned);
    this->objects().PushIdentified(L, &pinned, identity, *last_appearance_.view);
  }

 private:
  mutable host::Class* last_class_ = nullptr;
  mutable Appearance last_appearance_;
};

// `object`, in which every integer is a long.
class AnyConverter final : public AtRuntimeType<ObjectConverter> {
 public:
  using AtRuntimeType::AtRuntimeType;

  void* Read(lua_State* L, int index, void* scratch) const override {
    if (lua_isinteger(L, index) == 0) return ObjectConverter::Read(L, index, scratch);
    lua_Integer number = lua_tointeger(L, index);
    Plain(environment(), environment().binder.CoreType(TypeKind::Int64))
        .Box(&number, static_cast<Object**>(scratch));
    return scratch;
  }
};

class ByteStringConverter final : public VectorConverter {
 public:
  using VectorConverter::VectorConverter;

  void Push(lua_State* L, void* value) const override {
    PushBytes(environment(), L, static_cast<Handle>(value));
  }
};

using NumberBuffer = std::array<char, 48>;

// Gives the text that lua_tostring would. That allocates, and so could run a finalizer in the
// middle of a quick call.
std::string_view FormatNumber(lua_State* L, int index, NumberBuffer& buffer) {
  char* text = buffer.data();
  if (lua_isinteger(L, index) != 0) {
    lua_integer2str(text, buffer.size(), lua_tointeger(L, index));
    return text;
  }
  size_t length = lua_number2str(text, buffer.size(), lua_tonumber(L, index));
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

  void* Read(lua_State* L, int index, void* scratch) const override {
    if (void* string = StringConverter::Read(L, index, scratch)) return string;
    if (lua_type(L, index) != LUA_TNUMBER) return nullptr;
    NumberBuffer buffer{};
    return NewString(FormatNumber(L, index, buffer), scratch);
  }
};

class TruthConverter final : public Converter {
 public:
  TruthConverter(Environment& environment, Type& type)
      : Converter(environment, type, {Storage::kScalar, sizeof(bool)}) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    // An object may have a conversion of its own, as Unity's do.
    if (lua_type(L, index) == LUA_TUSERDATA &&
        StackRanker(environment(), L).FindUserConversionAt(lua_absindex(L, index), type()) !=
            nullptr) {
      return nullptr;
    }
    host::Store<uint64_t>(scratch, lua_toboolean(L, index));
    return scratch;
  }
  void Push(lua_State* L, void* value) const override { PushScalar<bool>(L, value); }
};

class IntPtrConverter final : public Converter {
 public:
  IntPtrConverter(Environment& environment, Type& type)
      : Converter(environment, type, {Storage::kScalar, sizeof(void*)}) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    return lua_type(L, index) == LUA_TNUMBER ? ReadScalar<intptr_t>(L, index, scratch)
                                             : ReadScalar<void*>(L, index, scratch);
  }
  void Push(lua_State* L, void* value) const override { PushScalar<void*>(L, value); }
};

// One userdata for each value, so that `==` and table keys work.
class EnumConverter final : public Converter {
 public:
  explicit EnumConverter(const Converter& integers)
      : Converter(
            integers.environment(), integers.type(),
            {.storage = Storage::kScalar, .size = integers.layout().size, .push_allocates = true}),
        integers_(integers),
        view_(TypeView::Of(environment(), type())),
        class_(environment().binder.ClassOf(type())) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    Instance* instance = ToInstance(L, index, environment());
    if (instance == nullptr) return integers_.Read(L, index, scratch);
    if (instance->klass != class_) return nullptr;
    // Pushing the integer and reading it back extends it to 64 bits with the right sign.
    integers_.Push(L, instance->fields() + host::kObjectHeaderSize);
    void* value = integers_.Read(L, -1, scratch);
    lua_pop(L, 1);
    return value;
  }

  void Push(lua_State* L, void* value) const override {
    lua_Integer bits = 0;
    std::memcpy(&bits, value, layout().size);
    values_.PushTable(L);
    if (lua_rawgeti(L, -1, bits) == LUA_TNIL) {
      lua_pop(L, 1);
      ObjectTable::PushValue(L, &bits, sizeof bits, class_, view_);
      lua_pushvalue(L, -1);
      lua_rawseti(L, -3, bits);
    }
    lua_replace(L, -2);
  }

 private:
  const Converter& integers_;
  TypeView& view_;
  host::Class* class_;
  mutable RegistryRef values_;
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
      return arena.New<AnyConverter>(environment_, type);
    case TypeKind::Class:
    case TypeKind::Interface:
    case TypeKind::Array:
      return arena.New<AtRuntimeType<ObjectConverter>>(environment_, type);
    case TypeKind::Delegate:
      return arena.New<AtRuntimeType<DelegateConverter>>(environment_, type);
    case TypeKind::Vector:
      if (type.is_bytes()) return arena.New<ByteStringConverter>(environment_, type);
      return arena.New<AtRuntimeType<VectorConverter>>(environment_, type);
    default:
      return ZLuaDialect::NewConverter(target);
  }
}

// Only ZLua.dll's own LuaRequest gets handles. It is private, so the host must supply its name.
bool XLuaDialect::PassesHandlesTo(const Type& delegate) const {
  host::Class* klass = environment_.binder.KnownClass(delegate);
  return klass != nullptr && host::FullNameOf(environment_.host, klass) == "ZLua.LuaRequest";
}

void PushEnum(Environment& environment, lua_State* L, int index, Type& type) {
  const Converter& converter = Converter::Plain(environment, type);
  uint64_t bits = 0;
  if (const std::string_view name = ToText(L, index); name.data() != nullptr) {
    const fb::Group* group = FindGroup(type, Scope::kStatic, name);
    if (group == nullptr) Fail(NameOf(type), " has no constant '", name, "'");
    const Member& constant = environment.binder.MemberOf(type, group->target());
    bits = BitsOf(ConstantOf(environment.binder, *constant.owner, *constant.record));
  } else if (converter.Read(L, index, &bits) == nullptr) {
    FailAsMismatch(environment, L, index, NameOf(type));
  }
  converter.Push(L, &bits);
}

void PushTypeObject(Environment& environment, lua_State* L, Type& type) {
  Object* object = nullptr;
  environment.host.TypeObject(environment.binder.ClassOf(type), &object);
  ObjectsConverter(environment).Push(L, &object);
}

}  // namespace zmeta::lua::xlua
