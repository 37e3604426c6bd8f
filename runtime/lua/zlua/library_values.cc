// `zlua`'s functions that convert values.
#include "platform/error.h"
#include "runtime/binding/core_calls.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/object_converter.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/zlua/library.h"
#include "schema/model/ranking.h"

namespace zmeta::lua {
namespace {

// The value at `index`, converted to the type, as the userdata of an object or a box.
int ReturnAsObject(Environment& environment, lua_State* L, int index, Type& type) {
  lua_settop(L, kSecond);
  const Converter& converter = Converter::Plain(environment, type);
  void* value = converter.Require(L, index, ZMETA_SCRATCH(converter.layout().scratch_size));
  Object* box = nullptr;
  if (IsValueType(type.kind)) converter.Box(value, &box);
  environment.Get<ObjectTable>().PushObject(L, box ? &box : static_cast<Handle>(value),
                                            TypeView::Of(environment, type));
  return 1;
}

// A cast gives a userdata, even where the type's own converter would give a plain Lua value.
class CastConverters {
 public:
  explicit CastConverters(Environment& environment) : environment_(environment) {}

  const ObjectConverter& To(Type& type) {
    if (const ObjectConverter* known = by_type_.Find(type)) return *known;
    return *by_type_.Set(type, &environment_.arena.New<ObjectConverter>(environment_, type));
  }

 private:
  Environment& environment_;
  SideTable<Type, const ObjectConverter> by_type_;
};

OpaqueValue OpaqueArgument(Environment& environment, lua_State* L) {
  const OpaqueValue* value = environment.Get<OpaqueHandles>().Find(L, kFirst);
  if (value == nullptr)
    FailAsMismatch(environment, L, kFirst, "an opaque handle of a call that is still running");
  return *value;
}

}  // namespace

int Box(lua_State* L, Environment& environment) {
  Type& type = TypeArgument(environment, L, kFirst);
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
  Type* type = RuntimeTypeOf(box);
  if (box.form() != Form::kObject || type == nullptr ||
      !(IsValueType(type->kind) || type->kind == TypeKind::String ||
        KindHeldBy(*type) != LuaKind::kOther)) {
    FailAsMismatch(environment, L, kFirst, "a boxed value of a public type");
  }
  Object* pinned = nullptr;
  environment.host.Pin(box.reference, &pinned);
  Converter::Plain(environment, *type).PushUnboxed(L, &pinned);
  return 1;
}

int Cast(lua_State* L, Environment& environment) {
  Type& type = Unlifted(TypeArgument(environment, L, kSecond));
  if (type.is_open()) Fail(NameOf(type), " is a generic definition, and has no values");
  const ObjectConverter& converter = environment.Get<CastConverters>().To(type);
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
