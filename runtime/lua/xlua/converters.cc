// The values that look different under xLua.
#include <array>
#include <clocale>
#include <cstdio>
#include <cstring>

#include "runtime/binding/constants.h"
#include "runtime/binding/members.h"
#include "runtime/host/reflection.h"
#include "runtime/host/text.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/held_values.h"
#include "runtime/lua/user_conversions.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua::xlua {
namespace {

// Reads as Base does, and pushes an object as its own class, whatever was declared.
template <typename Base>
class AtRuntimeType : public Base {
 public:
  AtRuntimeType(Environment& environment, TypeBinding& type) : Base(environment, type) {}

  void Push(lua_State* L, void* value) const final {
    Environment& environment = this->environment();
    Object* pinned = nullptr;
    const host::Identity identity = environment.host.Identify(static_cast<Handle>(value), &pinned);
    if (pinned == nullptr) return lua_pushnil(L);
    if (identity.klass != last_class_) {
      last_view_ = XLuaDialect::Of(environment).ViewOf(identity.klass);
      last_class_ = identity.klass;
    }
    if (last_view_.unboxer != nullptr) return last_view_.unboxer->PushUnboxed(L, &pinned);
    environment.objects.PushIdentified(L, &pinned, identity, *last_view_.facade);
  }

 private:
  mutable host::Class* last_class_ = nullptr;
  mutable View last_view_;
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

class BytesConverter final : public VectorConverter {
 public:
  using VectorConverter::VectorConverter;

  void Push(lua_State* L, void* value) const override {
    PushBytes(environment(), L, static_cast<Handle>(value));
  }
};

using NumberBuffer = std::array<char, 48>;

// As lua_tostring, which would allocate, and so could run a finalizer in the middle of a quick
// call.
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

// The next two take more than overloads are chosen by: `label.text = 5`, `o:SetActive(a and b)`.
class TextConverter final : public ObjectConverter {
 public:
  explicit TextConverter(const Converter& strings)
      : ObjectConverter(strings.environment(), strings.type()), strings_(strings) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    if (void* string = strings_.Read(L, index, scratch)) return string;
    if (lua_type(L, index) != LUA_TNUMBER) return nullptr;
    NumberBuffer buffer{};
    environment().host.NewString(
        host::ToUtf16(FormatNumber(L, index, buffer), environment().utf16_buffer),
        static_cast<Object**>(scratch));
    return scratch;
  }
  void Push(lua_State* L, void* value) const override { strings_.Push(L, value); }

 private:
  const Converter& strings_;
};

class TruthConverter final : public Converter {
 public:
  TruthConverter(Environment& environment, TypeBinding& type)
      : Converter(environment, type, {Storage::kScalar, sizeof(bool)}) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    // An object may have a conversion of its own, as Unity's do.
    if (lua_type(L, index) == LUA_TUSERDATA &&
        FindUserConversion(environment(), L, lua_absindex(L, index), type()) != nullptr) {
      return nullptr;
    }
    host::Store<uint64_t>(scratch, lua_toboolean(L, index));
    return scratch;
  }
  void Push(lua_State* L, void* value) const override { PushScalar<bool>(L, value); }
};

class IntPtrConverter final : public Converter {
 public:
  IntPtrConverter(Environment& environment, TypeBinding& type)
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
            {.storage = Storage::kScalar, .size = integers.layout().size, .is_userdata = true}),
        integers_(integers),
        facade_(Facade::Of(environment(), type())) {
    environment().binder.ClassOf(type());
  }

  void* Read(lua_State* L, int index, void* scratch) const override {
    Instance* instance = ToInstance(L, index, environment());
    if (instance == nullptr) return integers_.Read(L, index, scratch);
    if (instance->klass != type().klass) return nullptr;
    // By way of Lua, to be extended as the enum's integer type is.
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
      ObjectTable::PushValue(L, &bits, sizeof bits, facade_);
      lua_pushvalue(L, -1);
      lua_rawseti(L, -3, bits);
    }
    lua_replace(L, -2);
  }

 private:
  const Converter& integers_;
  Facade& facade_;
  mutable Kept values_;
};

}  // namespace

const Converter& XLuaDialect::NewConverter(TypeBinding& type) {
  if (HeldLuaType(type) != LUA_TNONE) return Dialect::NewConverter(type);
  Arena& arena = environment_.arena;
  switch (type.kind) {
    case TypeKind::Boolean:
      return arena.New<TruthConverter>(environment_, type);
    case TypeKind::String:
      return arena.New<TextConverter>(NewStringConverter(environment_, type));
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
      if (type.element().kind == TypeKind::Byte)
        return arena.New<BytesConverter>(environment_, type);
      return arena.New<AtRuntimeType<VectorConverter>>(environment_, type);
    default:
      return Dialect::NewConverter(type);
  }
}

// Only to ZLua.dll's own channel, which is private and so has no planned name.
bool XLuaDialect::PassesHandlesTo(const TypeBinding& delegate) const {
  return delegate.klass != nullptr &&
         host::FullNameOf(environment_.host, delegate.klass) == "ZLua.LuaRequest";
}

void PushEnum(Environment& environment, lua_State* L, int index, TypeBinding& type) {
  const Converter& converter = Converter::Plain(environment, type);
  uint64_t bits = 0;
  if (const std::string_view name = ToView(L, index); name.data() != nullptr) {
    const fb::Group* group = FindGroup(type, Scope::kStatic, name);
    if (group == nullptr) Fail(NameOf(type), " has no constant '", name, "'");
    const MemberBinding& constant = environment.binder.MemberOf(type, group->target());
    bits = BitsOf(ConstantOf(environment.binder, *constant.owner, *constant.record));
  } else if (converter.Read(L, index, &bits) == nullptr) {
    FailAsMismatch(environment, L, index, NameOf(type));
  }
  converter.Push(L, &bits);
}

void PushTypeObject(Environment& environment, lua_State* L, TypeBinding& type) {
  Object* object = nullptr;
  environment.host.TypeObject(environment.binder.ClassOf(type), &object);
  Converter::Plain(environment, environment.binder.CoreType(TypeKind::Object)).Push(L, &object);
}

}  // namespace zmeta::lua::xlua
