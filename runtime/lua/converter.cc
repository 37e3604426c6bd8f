#include "runtime/lua/converter.h"

#include <bit>
#include <cstring>

#include "runtime/binding/relations.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/held_values.h"
#include "runtime/lua/method.h"
#include "runtime/lua/ranking.h"
#include "runtime/lua/user_conversions.h"

namespace zmeta::lua {
namespace {

// Pushes another Lua value that the given one stands for, if there is one.
bool PushSubstitute(Environment& environment, lua_State* L, int index, TypeBinding& target) {
  if (const OpaqueValue* opaque = environment.opaque_handles.Find(L, index)) {
    opaque->converter->Push(L, opaque->place);
    return true;
  }
  Instance* box = ToInstance(L, index, environment);
  if (box != nullptr && (IsPrimitive(target.kind) || target.kind == TypeKind::Enum) &&
      RankBuiltIn(environment, L, index, {&target}) != Level::kNone) {
    Object* pin = nullptr;
    Converter::Plain(environment, BestTypeOf(*box)).Push(L, box->PinValue(environment.host, &pin));
    return true;
  }
  if (MemberBinding* conversion = FindUserConversion(environment, L, index, target)) {
    Method::Of(environment, *conversion).Call(L, {0, index, 1});
    return true;
  }
  if (environment.dialect->RankSubstitute(L, index, target) == Level::kNone) return false;
  environment.dialect->PushSubstitute(L, index, target);
  return true;
}

}  // namespace

const Converter& NewStandardConverter(Environment& environment, TypeBinding& type) {
  if (const int held = HeldLuaType(type); held != LUA_TNONE) {
    return NewHolderConverter(environment, type, held);
  }
  switch (type.kind) {
    case TypeKind::Void:
      Fail("System.Void has no values");
    case TypeKind::Decimal:
    case TypeKind::Struct:
    case TypeKind::Nullable:
      return NewStructConverter(environment, type);
    case TypeKind::String:
      return NewStringConverter(environment, type);
    case TypeKind::Object:
    case TypeKind::Class:
    case TypeKind::Interface:
    case TypeKind::Array:
      return environment.arena.New<ObjectConverter>(environment, type);
    case TypeKind::Delegate:
      return environment.arena.New<DelegateConverter>(environment, type);
    case TypeKind::Vector:
      return environment.arena.New<VectorConverter>(environment, type);
    default:
      return NewScalarConverter(environment, type);
  }
}

const Converter& Converter::Plain(Environment& environment, TypeBinding& type) {
  Facade& facade = Facade::Of(environment, type);
  if (facade.converter == nullptr) {
    if (type.is_open()) Fail(NameOf(type), " is a generic definition, and has no values");
    facade.converter = &environment.dialect->NewConverter(type);
  }
  return *facade.converter;
}

const Converter& Converter::For(Environment& environment, const Slot& slot) {
  if (slot.marshal.kind == fb::MarshalKind::Default) return Plain(environment, *slot.type);
  const Converter*& converter = environment.marshal_converters[{slot.type, slot.marshal.rule}];
  if (converter == nullptr) converter = &NewMarshalConverter(environment, slot);
  return *converter;
}

void* Converter::Convert(lua_State* L, int index, void* scratch) const {
  void* value = Read(L, index, scratch);
  return value ? value : ReadIndirectly(L, index, scratch);
}

void* Converter::ReadIndirectly(lua_State* L, int index, void* scratch) const {
  const int top = lua_gettop(L);
  ReserveStack(L, 1);
  if (layout_.width > 1 || !PushSubstitute(environment_, L, lua_absindex(L, index), type_)) {
    return nullptr;
  }
  void* value = Read(L, top + 1, scratch);
  if (value != nullptr) value = Detach(value, scratch);
  lua_settop(L, top);
  return value;
}

void* Converter::RequireIndirectly(lua_State* L, int index, void* scratch) const {
  void* value = ReadIndirectly(L, index, scratch);
  if (value == nullptr) FailAsMismatch(environment_, L, index, NameOf(type_));
  return value;
}

void* Converter::Detach(void* value, void* scratch) const {
  if (value == scratch) return scratch;
  if (layout_.storage == Storage::kReference) {
    environment_.host.Pin(static_cast<Handle>(value), static_cast<Object**>(scratch));
  } else {
    std::memmove(scratch, value, layout_.size);
  }
  return scratch;
}

void Converter::StoreAny(void* place, void* value) const {
  if (layout_.storage == Storage::kReference) {
    environment_.host.StoreReference(static_cast<Object**>(place), static_cast<Handle>(value));
  } else if (layout_.storage == Storage::kStructWithReferences) {
    environment_.host.StoreStruct(place, value, type_.klass);
  } else {
    std::memmove(place, value, layout_.size);
  }
}

void Converter::Box(void* value, Object** result) const {
  environment_.host.NewObject(environment_.binder.ClassOf(type_), result);
  Store(host::BoxedValue(*result), value);
}

void Converter::PushUnboxed(lua_State* L, Object** pinned) const {
  if (*pinned == nullptr) return lua_pushnil(L);
  if (layout_.storage == Storage::kReference) return Push(L, pinned);
  const Converter& boxed =
      type_.kind == TypeKind::Nullable ? Plain(environment_, type_.element()) : *this;
  boxed.Push(L, host::BoxedValue(*pinned));
}

void PushConstant(Environment& environment, lua_State* L, const Plan& plan,
                  const fb::Constant& constant) {
  const uint64_t bits = BitsOf(constant);
  switch (constant.kind()) {
    case TypeKind::Void:
      return lua_pushnil(L);
    case TypeKind::Boolean:
      return lua_pushboolean(L, bits != 0);
    case TypeKind::Single:
    case TypeKind::Double:
      return lua_pushnumber(L, std::bit_cast<double>(bits));
    case TypeKind::String:
      return PushView(L, plan.bytes(constant));
    case TypeKind::Decimal:
    case TypeKind::Struct: {
      const std::string_view bytes = plan.bytes(constant);
      TypeBinding& planned = constant.kind() == TypeKind::Decimal
                                 ? environment.binder.CoreType(TypeKind::Decimal)
                                 : environment.binder.CoreType("System.DateTime");
      const Converter& converter = Converter::Plain(environment, planned);
      if (converter.layout().size != bytes.size()) {
        plan.file().FailAsInvalid("a constant has the wrong size");
      }
      return converter.Push(L, const_cast<char*>(bytes.data()));
    }
    default:
      return lua_pushinteger(L, static_cast<lua_Integer>(bits));
  }
}

}  // namespace zmeta::lua
