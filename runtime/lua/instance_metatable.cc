#include "runtime/lua/instance_metatable.h"

#include <cstring>

#include "runtime/binding/members.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/enumeration.h"
#include "runtime/lua/extensions.h"
#include "runtime/lua/member_lookup.h"
#include "runtime/lua/method.h"
#include "runtime/lua/operators.h"
#include "runtime/lua/type_table.h"

namespace zmeta::lua {
namespace {

constexpr int kSelf = 1;
constexpr int kKey = 2;
constexpr int kValue = 3;

// The upvalues of both indexers. A hit needs only the first.
constexpr int kMembers = lua_upvalueindex(1);
constexpr int kFacade = lua_upvalueindex(2);

Facade& IndexedFacade(lua_State* L) { return *static_cast<Facade*>(lua_touserdata(L, kFacade)); }

[[gnu::noinline]] Found PushUnseenMember(lua_State* L) {
  Facade& facade = IndexedFacade(L);
  const std::string_view name = ToView(L, kKey);
  Found found = PushArrayMethod(L, facade, name)
                    ? Found::kValue
                    : facade.environment.dialect->PushMember(L, facade, Scope::kInstance, name);
  if (found == Found::kNothing && PushExtension(L, facade, name)) found = Found::kValue;
  if (found != Found::kNothing) {
    lua_pushvalue(L, kMembers);
    Memoize(L, kKey);
  } else {
    facade.environment.last_miss.Note(facade, Scope::kInstance, name);
  }
  return found;
}

[[gnu::always_inline]] inline Found PushInstanceMember(lua_State* L) {
  lua_pushvalue(L, kKey);
  const int type = lua_rawget(L, kMembers);
  if (type == LUA_TFUNCTION) return Found::kValue;
  if (type == LUA_TLIGHTUSERDATA) return Found::kAccessor;
  return PushUnseenMember(L);
}

int Finalize(lua_State* L, Environment& environment) {
  if (Instance* instance = ToInstance(L, kSelf, environment))
    environment.objects.Release(*instance);
  return 0;
}

int ToString(lua_State* L, Environment& environment) {
  Instance& instance = RequireInstance(environment, L, kSelf);
  Object* box = nullptr;
  Word text;
  About([&] { return NameOf(instance.view->type) + ".ToString"; },
        [&] { environment.core_calls.Call(CoreCall::kToString, AsObject(instance, &box), text); });
  PushText(L, host::TextOf(&text.object));
  return 1;
}

int Dispose(lua_State* L, Environment& environment) {
  Instance& instance = RequireInstance(environment, L, kSelf);
  if (!environment.core_calls.Accepts(CoreCall::kDispose, instance.klass)) {
    Fail(Describe(environment, L, kSelf), " cannot be closed: it is no System.IDisposable");
  }
  Object* box = nullptr;
  Word nothing;
  About(
      [&] { return NameOf(instance.view->type) + ".Dispose"; },
      [&] { environment.core_calls.Call(CoreCall::kDispose, AsObject(instance, &box), nothing); });
  // A struct was disposed in a box, and must see what that did to it.
  if (box != nullptr && ToInstance(L, kSelf, environment) != nullptr) {
    Object* pin = nullptr;
    instance.view->converter->Store(instance.PinValue(environment.host, &pin),
                                    host::BoxedValue(box));
  }
  return 0;
}

int InvokeDelegate(lua_State* L, Facade& facade) {
  Environment& environment = facade.environment;
  if (facade.invoke == nullptr) {
    facade.invoke = &Method::Of(environment, InvokeMethodOf(environment.binder, facade.type));
  }
  return facade.invoke->Call(L, {kSelf, kSelf + 1, lua_gettop(L) - 1});
}

bool HoldsReferences(Environment& environment, TypeBinding& value_type) {
  // Asking the host about an enum would cost more than all the rest of its first use.
  return value_type.kind != TypeKind::Enum &&
         environment.host.LayoutOf(environment.binder.ClassOf(value_type)).holds_references;
}

void CopySharedMetamethods(lua_State* L, Environment& environment) {
  const int metatable = lua_gettop(L);
  environment.instance_metamethods.PushOnce(L, [&] {
    lua_newtable(L);
    SetClosure<Finalize>(L, "__gc", environment);
    SetClosure<ToString>(L, "__tostring", environment);
    SetClosure<Dispose>(L, "__close", environment);
    SetClosure<AreEqual>(L, "__eq", environment);
    SetClosure<Each>(L, "__pairs", environment);
  });
  for (lua_pushnil(L); lua_next(L, metatable + 1) != 0; lua_pop(L, 1)) {
    lua_pushvalue(L, metatable);
    Memoize(L, metatable + 2);
  }
  lua_pop(L, 1);
}

}  // namespace

int IndexInstance(lua_State* L) {
  return Guard(L, [L] {
    if (PushInstanceMember(L) == Found::kAccessor) TopAccessor(L).Get(L, kSelf);
    return 1;
  });
}

int AssignInstance(lua_State* L) {
  return Guard(L, [L] {
    if (lua_gettop(L) != kValue) lua_settop(L, kValue);
    const Found found = PushInstanceMember(L);
    if (found != Found::kAccessor)
      FailAsUnassignable(L, IndexedFacade(L), Scope::kInstance, kKey, found);
    TopAccessor(L).Set(L, kSelf, kValue);
    return 0;
  });
}

void SetIndexer(lua_State* L, const char* key, lua_CFunction indexer, Facade& facade, void* extra) {
  facade.instance_members.PushTable(L);
  lua_pushlightuserdata(L, &facade);
  if (extra != nullptr) lua_pushlightuserdata(L, extra);
  lua_pushcclosure(L, indexer, extra ? 3 : 2);
  lua_setfield(L, -2, key);
}

void PushNewInstanceMetatable(lua_State* L, Facade& facade, Form form) {
  Environment& environment = facade.environment;
  TypeBinding& type = facade.type;
  luaL_checkstack(L, LUA_MINSTACK, nullptr);
  lua_createtable(L, 0, 16);
  // Lua looks for __index most often, and finds a key soonest if it was stored first.
  SetIndexer(L, "__index", IndexInstance, facade);
  SetIndexer(L, "__newindex", AssignInstance, facade);
  CopySharedMetamethods(L, environment);

  // A finalizer makes a userdata much dearer, and a plain struct has nothing to free.
  if (form != Form::kObject && !HoldsReferences(environment, type)) {
    lua_pushnil(L);
    lua_setfield(L, -2, "__gc");
  }
  PushTypeTable(environment, L, type);
  lua_setfield(L, -2, "__type");
  PushText(L, NameOf(type));
  lua_setfield(L, -2, "__name");
  lua_pushstring(L, form == Form::kObject ? "byobj" : "byval");
  lua_setfield(L, -2, "__zlua_ud_kind");
  if (type.kind == TypeKind::Delegate) SetClosure<InvokeDelegate>(L, "__call", facade);
  if (IsArray(type.kind)) SetClosure<CountElements>(L, "__len", environment);
  SetOperators(L, facade);
  environment.dialect->FinishMetatable(L, facade);
}

}  // namespace zmeta::lua
