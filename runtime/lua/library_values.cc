// `zlua`'s functions that convert values.
#include "runtime/binding/relations.h"
#include "runtime/lua/converter.h"
#include "runtime/lua/library.h"

namespace zmeta::lua {
namespace {

// The value at `index`, converted to the type, as a ByObj userdata.
int ReturnAsObject(Environment& environment, lua_State* L, int index, TypeBinding& type) {
  lua_settop(L, kSecond);
  const Converter& converter = Converter::Plain(environment, type);
  void* value = converter.Require(L, index, ZMETA_SCRATCH(converter.layout().scratch_size));
  Object* box = nullptr;
  if (IsValueType(type.kind)) converter.Box(value, &box);
  environment.objects.PushObject(L, box ? &box : static_cast<Handle>(value),
                                 Facade::Of(environment, type));
  return 1;
}

OpaqueValue OpaqueArgument(Environment& environment, lua_State* L) {
  const OpaqueValue* value = environment.opaque_handles.Find(L, kFirst);
  if (value == nullptr)
    FailAsMismatch(environment, L, kFirst, "an opaque handle of a call that is still running");
  return *value;
}

}  // namespace

int Box(lua_State* L, Environment& environment) {
  TypeBinding& type = TypeArgument(environment, L, kFirst);
  if (type.kind == TypeKind::Nullable && lua_isnil(L, kSecond)) return 1;
  return ReturnAsObject(environment, L, kSecond, Unlifted(type));
}

int ToDelegate(lua_State* L, Environment& environment) {
  return ReturnAsObject(
      environment, L, kFirst,
      TypeArgument(environment, L, kSecond, TypeKind::Delegate, "a delegate type"));
}

int Unbox(lua_State* L, Environment& environment) {
  const Instance& box = RequireInstance(environment, L, kFirst);
  TypeBinding* type = RuntimeTypeOf(box);
  if (box.form != Form::kObject || type == nullptr ||
      !(IsValueType(type->kind) || type->kind == TypeKind::String)) {
    FailAsMismatch(environment, L, kFirst, "a boxed value of a public type");
  }
  Object* pinned = nullptr;
  environment.host.Pin(box.slot, &pinned);
  Converter::Plain(environment, *type).PushUnboxed(L, &pinned);
  return 1;
}

int Cast(lua_State* L, Environment& environment) {
  TypeBinding& type = Unlifted(TypeArgument(environment, L, kSecond));
  if (type.is_open()) Fail(NameOf(type), " is a generic definition, and has no values");
  const ObjectConverter converter(environment, type);
  Word scratch;
  void* object = converter.Read(L, kFirst, &scratch);
  if (object == nullptr)
    Fail("cannot cast ", Describe(environment, L, kFirst), " to ", NameOf(type));
  converter.Push(L, object);
  return 1;
}

int GetOpaqueValue(lua_State* L, Environment& environment) {
  const OpaqueValue value = OpaqueArgument(environment, L);
  value.converter->Push(L, value.place);
  return 1;
}

int SetOpaqueValue(lua_State* L, Environment& environment) {
  const Converter& converter = *OpaqueArgument(environment, L).converter;
  void* value = converter.Require(L, kSecond, ZMETA_SCRATCH(converter.layout().scratch_size));
  converter.Store(OpaqueArgument(environment, L).place, value);
  return 0;
}

}  // namespace zmeta::lua
