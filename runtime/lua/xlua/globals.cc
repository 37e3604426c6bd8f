// `typeof`, `cast` and the `xlua` table.
#include "runtime/binding/relations.h"
#include "runtime/binding/type_name.h"
#include "runtime/binding/wiring.h"
#include "runtime/lua/closures.h"
#include "runtime/lua/instance_metatable.h"
#include "runtime/lua/library.h"
#include "runtime/lua/type_table.h"
#include "runtime/lua/xlua/util_source.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua::xlua {
namespace {

// A type table, or a System.Type of a planned type.
TypeBinding& TypeAt(Environment& environment, lua_State* L, int index) {
  if (const Facade* facade = ToFacade(environment, L, index)) return facade->type;
  Binder& binder = environment.binder;
  Object* sample = nullptr;
  environment.host.TypeObject(binder.ClassOf(binder.CoreType(TypeKind::Object)), &sample);
  const Instance* instance = ToInstance(L, index, environment);
  TypeBinding* type = nullptr;
  // Only the runtime's own subclass of Type stands for a class.
  if (instance != nullptr && instance->klass == environment.host.Identify(&sample, &sample).klass) {
    type = binder.TypeOf(environment.host.ClassOfTypeObject(instance->slot));
  }
  if (type == nullptr) FailAsMismatch(environment, L, index, "a public type that has a plan");
  return *type;
}

int TypeObjectOf(lua_State* L, Environment& environment) {
  const Facade* facade = ToFacade(environment, L, kFirst);
  facade ? PushTypeObject(environment, L, facade->type) : lua_pushnil(L);
  return 1;
}

int CastInPlace(lua_State* L, Environment& environment) {
  TypeBinding& type = TypeAt(environment, L, kSecond);
  Facade& view = Facade::Of(environment, type);
  Instance& instance = RequireInstance(environment, L, kFirst);
  if (!environment.binder.IsAssignable(environment.binder.ClassOf(type), instance.klass)) {
    Fail("cannot cast ", Describe(environment, L, kFirst), " to ", NameOf(type));
  }
  if (instance.form != Form::kObject) return 0;  // A struct already shows its interfaces.
  PushInstanceMetatable(L, view, Form::kObject);
  lua_setmetatable(L, kFirst);
  instance.view = &view;
  return 0;
}

int ImportType(lua_State* L, Environment& environment) {
  TypeBinding* type = ParseTypeName(environment.binder, StringArgument(environment, L, kFirst));
  type ? PushTypeTable(environment, L, *type) : lua_pushnil(L);
  return 1;
}

int LoadAssembly(lua_State* L, Environment& environment) {
  std::string_view name = StringArgument(environment, L, kFirst);
  name = name.substr(0, name.find(','));
  if (environment.binder.FindAssembly(name) == nullptr) {
    environment.binder.RefuseIfUnplanned(name);
    Fail("there is no assembly ", name);
  }
  return 0;
}

int Release(lua_State* L, Environment& environment) {
  environment.objects.Release(RequireInstance(environment, L, kFirst));
  return 0;
}

int CloseMethod(lua_State* L, Environment& environment) {
  constexpr int kMethods = lua_upvalueindex(2);
  lua_pushvalue(L, kMethods);
  lua_insert(L, kFirst);
  return MakeGenericMethod(L, environment);
}

int GetGenericMethod(lua_State* L, Environment& environment) {
  TypeBinding& type = TypeAt(environment, L, kFirst);
  const std::string_view name = StringArgument(environment, L, kSecond);
  for (const Scope scope : {Scope::kInstance, Scope::kStatic}) {
    const fb::Group* group = FindGroup(type, scope, name);
    if (group == nullptr || group->kind() != fb::GroupKind::Methods) continue;
    PushPlannedMember(L, Facade::Of(environment, type), scope, name);
    PushClosure<CloseMethod>(L, environment, 1);
    return 1;
  }
  Fail(NameOf(type), " has no method '", name, "'");
}

// A Player may lack an overload that nobody asked for.
host::Method* WireIfPresent(Binder& binder, const MemberBinding& method) {
  try {
    return WireMethod(binder, method);
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

// The planned method that a MethodInfo stands for, or null.
MemberBinding* FindReflected(Environment& environment, TypeBinding& owner, std::string_view name,
                             TypeList arguments, const Instance& info) {
  Binder& binder = environment.binder;
  host::Host& host = environment.host;
  for (const Scope scope : {Scope::kInstance, Scope::kStatic}) {
    for (MemberBinding* method : FindMethods(binder, owner, scope, name)) {
      if (method->record->generic_arity() != arguments.size()) continue;
      if (method->is_open()) method = &binder.Close(*method, arguments);
      if (method->record->generic_arity() > 0 && !FindBrokenConstraint(binder, *method).empty())
        continue;
      host::Method* wired = WireIfPresent(binder, *method);
      if (wired == nullptr) continue;
      Object* sample = nullptr;
      host.MethodObject(wired, &sample);
      // Only the runtime's own subclass of MethodInfo stands for a method.
      if (host.Identify(&sample, &sample).klass != info.klass) return nullptr;
      if (wired == host.MethodOfObject(info.slot)) return method;
    }
  }
  return nullptr;
}

int ToFunction(lua_State* L, Environment& environment) {
  enum : int { kInfo = 1, kOwner, kName, kArguments };
  lua_settop(L, kInfo);
  RequireInstance(environment, L, kInfo);
  lua_getfield(L, kInfo, "DeclaringType");
  lua_getfield(L, kInfo, "Name");
  lua_getfield(L, kInfo, "GetGenericArguments");
  lua_pushvalue(L, kInfo);
  lua_call(L, 1, 1);
  const int count =
      static_cast<int>(std::min<lua_Integer>(luaL_len(L, kArguments), kMaxGenericArity));
  ReserveStack(L, count);
  for (int i = 0; i < count; ++i) lua_geti(L, kArguments, i);

  TypeBinding& owner = TypeAt(environment, L, kOwner);
  std::array<TypeBinding*, kMaxGenericArity> arguments{};
  for (int i = 0; i < count; ++i) arguments[i] = &TypeAt(environment, L, kArguments + 1 + i);
  MemberBinding* method = FindReflected(environment, owner, ToView(L, kName),
                                        {arguments.data(), static_cast<size_t>(count)},
                                        RequireInstance(environment, L, kInfo));
  if (method == nullptr)
    Fail(NameOf(owner), ".", ToView(L, kName), " is not a public method in the plans");
  PushMethods(L, Facade::Of(environment, owner), {&method, 1});
  return 1;
}

int RefuseHotfix(lua_State* /*L*/, Environment& /*environment*/) {
  Fail("xlua.hotfix is not supported: it needs rewritten IL");
}

int RefusePrivateAccess(lua_State* /*L*/, Environment& /*environment*/) {
  Fail("xlua.private_accessible is not supported: plans hold only public members");
}

int LoadUtil(lua_State* L) {
  const std::span<const uint8_t> source = UtilSource();
  if (luaL_loadbufferx(L, reinterpret_cast<const char*>(source.data()), source.size(), "=xlua.util",
                       "t") != LUA_OK) {
    return lua_error(L);
  }
  lua_call(L, 0, 1);
  return 1;
}

}  // namespace

void XLuaDialect::InstallGlobals(lua_State* L) {
  lua_pushglobaltable(L);
  SetClosure<TypeObjectOf>(L, "typeof", environment_);
  SetClosure<CastInPlace>(L, "cast", environment_);
  PushNamespaceRoot(environment_, L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "CS");
  lua_pop(L, 1);
  lua_setfield(L, -2, "CS");
  PushUInt64Library(environment_, L);
  lua_setfield(L, -2, "uint64");

  lua_newtable(L);
  SetClosure<ImportType>(L, "import_type", environment_);
  SetClosure<LoadAssembly>(L, "load_assembly", environment_);
  SetClosure<GetGenericMethod>(L, "get_generic_method", environment_);
  SetClosure<ToFunction>(L, "tofunction", environment_);
  SetClosure<Release>(L, "release", environment_);
  SetClosure<RefuseHotfix>(L, "hotfix", environment_);
  SetClosure<RefusePrivateAccess>(L, "private_accessible", environment_);
  lua_setfield(L, -2, "xlua");

  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, LoadUtil);
  lua_setfield(L, -2, "xlua.util");
  lua_pop(L, 2);
}

}  // namespace zmeta::lua::xlua
