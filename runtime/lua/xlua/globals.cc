// `typeof`, `cast` and the `xlua` table.
#include <algorithm>
#include <array>
#include <stdexcept>

#include "runtime/binding/wiring.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/delegates/resuming.h"
#include "runtime/lua/delegates/routines.h"
#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/xlua/hotfix.h"
#include "runtime/lua/xlua/util_source.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "runtime/lua/zlua/library.h"
#include "schema/model/interiors.h"
#include "schema/model/libraries.h"
#include "schema/model/members.h"
#include "schema/model/relations.h"
#include "schema/model/type_name.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

constexpr char kTypeObjectKey[] = "UnderlyingSystemType";

// A type table, a script's class that stands for one, or a System.Type of a planned type.
Type& TypeAt(Environment& environment, lua_State* L, int index) {
  if (const TypeView* view = ToTypeView(environment, L, index)) return view->type;
  if (lua_istable(L, index)) {
    RefuseNamespace(L, index);
    lua_getfield(L, index, kTypeObjectKey) == LUA_TUSERDATA ? lua_replace(L, index) : vm::Pop(L);
  }
  Binder& binder = environment.binder;
  Object* sample = nullptr;
  environment.host.TypeObject(binder.ClassOf(binder.CoreType(TypeKind::Object)), &sample);
  const Instance* instance = ToInstance(L, index);
  Type* type = nullptr;
  // C# code can derive from Type. Only the runtime's own subclass stands for a real class.
  if (instance != nullptr && instance->klass == environment.host.Identify(&sample, &sample).klass) {
    type = binder.TypeOf(environment.host.ClassOfTypeObject(instance->reference));
  }
  if (type == nullptr) FailAsMismatch(environment, L, index, "a public type that has a plan");
  return *type;
}

int TypeObjectOf(lua_State* L, Environment& environment) {
  Binder& binder = environment.binder;
  lua_settop(L, kFirst);
  if (TypeView* view = ToTypeView(environment, L, kFirst)) {
    PushTypeObject(L, *view);
  } else if (lua_istable(L, kFirst) && !IsNamespace(vm::At(L, kFirst))) {
    lua_getfield(L, kFirst, kTypeObjectKey);  // A script's class may stand for a type.
  } else {
    const Instance* instance = ToInstance(L, kFirst);
    host::Class* type_class = instance ? binder.host().FindCoreClass("System", "Type") : nullptr;
    if (type_class == nullptr || !binder.IsAssignable(type_class, instance->klass)) lua_pushnil(L);
  }
  return 1;
}

[[gnu::cold]] int GetMetatableOfType(lua_State* L, Environment& environment) {
  Type& type = TypeAt(environment, L, kFirst);
  if (type.is_open() || type.is_static_class() || type.kind == TypeKind::Void)
    Fail(NameOf(type), " has no instances");
  PushInstanceMetatable(L, TypeView::Of(environment, type),
                        IsValueType(type.kind) ? Form::kValue : Form::kObject);
  return 1;
}

// The userdata that exist keep the metatable that they have.
[[gnu::cold]] int SetMetatableOfType(lua_State* L, Environment& environment) {
  if (!lua_istable(L, kSecond)) FailAsMismatch(environment, L, kSecond, "a table");
  // Making the usual metatable also makes what the type's other closures rely on.
  GetMetatableOfType(L, environment);
  TypeView& view = TypeView::Of(environment, TypeAt(environment, L, kFirst));
  for (Anchor* metatable : {&view.object_metatable, &view.value_metatable}) {
    lua_pushvalue(L, kSecond);
    metatable->Set(L);
  }
  return 0;
}

[[gnu::cold]] int SetClass(lua_State* L, Environment& environment) {
  enum : int { kParent = 1, kName, kClass, kReplaced };
  lua_settop(L, kClass);
  for (const int table : {kParent, kClass}) {
    if (!lua_istable(L, table)) FailAsMismatch(environment, L, table, "a table");
  }
  lua_pushvalue(L, kName);
  lua_gettable(L, kParent);
  PushTypeObject(L, TypeView::Of(environment, TypeAt(environment, L, kReplaced)));
  lua_setfield(L, kClass, kTypeObjectKey);
  lua_settop(L, kClass);
  lua_rawset(L, kParent);
  return 0;
}

int CastInPlace(lua_State* L, Environment& environment) {
  Type& type = TypeAt(environment, L, kSecond);
  TypeView& view = TypeView::Of(environment, type);
  Instance& instance = RequireInstance(environment, L, kFirst);
  if (!environment.binder.IsAssignable(environment.binder.ClassOf(type), instance.klass)) {
    Fail("cannot cast ", Describe(environment, L, kFirst), " to ", NameOf(type));
  }
  if (instance.form() != Form::kObject) return 0;  // A struct already shows its interfaces.
  // `util.state` has wrapped the old metatable, and leaves this function to wrap the new one.
  const int rewrap = luaL_getmetafield(L, kFirst, "__rewrap") == LUA_TNIL ? 0 : lua_gettop(L);
  vm::SetMetatable(L, &instance, InstanceMetatable(L, view, Form::kObject), ReleaseInstance);
  instance.view = &view;
  if (rewrap != 0) {
    lua_settop(L, rewrap);
    lua_pushvalue(L, kFirst);
    lua_call(L, 1, 0);
  }
  return 0;
}

int ImportType(lua_State* L, Environment& environment) {
  Type* type = ParseTypeName(environment.binder, StringArgument(environment, L, kFirst));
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
  environment.Get<ObjectTable>().Release(RequireInstance(environment, L, kFirst));
  return 0;
}

int MakePrivateAccessible(lua_State* L, Environment& environment) {
  const bool is_name = lua_type(L, kFirst) == LUA_TSTRING;
  if (lua_istable(L, kFirst)) RefuseNamespace(L, kFirst);
  Type* type = is_name ? ParseTypeName(environment.binder, ToText(L, kFirst))
                       : &TypeAt(environment, L, kFirst);
  if (type == nullptr) Fail("there is no type ", ToText(L, kFirst), " in the plans");
  XLuaDialect::Of(environment).Open(L, *type);
  return 0;
}

int CloseMethod(lua_State* L, Environment& environment) {
  constexpr int kMethods = lua_upvalueindex(2);
  lua_pushvalue(L, kMethods);
  lua_insert(L, kFirst);
  return MakeGenericMethod(L, environment);
}

int GetGenericMethod(lua_State* L, Environment& environment) {
  Type& type = TypeAt(environment, L, kFirst);
  const std::string_view name = StringArgument(environment, L, kSecond);
  std::optional<int64_t> index;
  if (!lua_isnoneornil(L, kThird)) index = IntegerArgument(environment, L, kThird);
  PushMethods(L, TypeView::Of(environment, type),
              xlua_rules::GenericMethodsOf(environment.binder, type, name, index));
  PushClosure<CloseMethod>(L, environment, 1);
  return 1;
}

// The linker may have removed an overload other than the one that is sought, which is no error.
host::Method* WireIfPresent(Binder& binder, const Member& method) {
  try {
    return WireMethod(binder, method);
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

// The planned method that a MethodInfo stands for, or null.
Member* FindReflected(Environment& environment, Type& owner, std::string_view name,
                      TypeList arguments, const Instance& info) {
  Binder& binder = environment.binder;
  host::Host& host = environment.host;
  for (const Scope scope : {Scope::kInstance, Scope::kStatic}) {
    for (Member* method : xlua_rules::FindShownMethods(binder, owner, scope, name)) {
      if (method->record->generic_arity() != arguments.size()) continue;
      if (method->is_open()) method = &binder.Close(*method, arguments);
      if (method->record->generic_arity() > 0 && !FindBrokenConstraint(binder, *method).empty())
        continue;
      host::Method* wired = WireIfPresent(binder, *method);
      if (wired == nullptr) continue;
      Object* sample = nullptr;
      host.MethodObject(wired, &sample);
      // Likewise, only the runtime's own subclass of MethodInfo stands for a real method.
      if (host.Identify(&sample, &sample).klass != info.klass) return nullptr;
      if (wired == host.MethodOfObject(info.reference)) return method;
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

  Type& owner = TypeAt(environment, L, kOwner);
  std::array<Type*, kMaxGenericArity> arguments{};
  for (int i = 0; i < count; ++i) arguments[i] = &TypeAt(environment, L, kArguments + 1 + i);
  Member* method = FindReflected(environment, owner, ToText(L, kName),
                                 {arguments.data(), static_cast<size_t>(count)},
                                 RequireInstance(environment, L, kInfo));
  if (method == nullptr)
    Fail(NameOf(owner), ".", ToText(L, kName), " is not a public method in the plans");
  PushMethods(L, TypeView::Of(environment, owner), {&method, 1});
  return 1;
}

constexpr auto kFunctions = std::to_array<NamedFunction>({
    {"sethook", SetHook},
    {"getmetatable", GetMetatableOfType},
    {"setmetatable", SetMetatableOfType},
    {"setclass", SetClass},
    {"import_type", ImportType},
    {"load_assembly", LoadAssembly},
    {"get_generic_method", GetGenericMethod},
    {"tofunction", ToFunction},
    {"release", Release},
    {"private_accessible", MakePrivateAccessible},
    {"hotfix", Hotfix},
});
static_assert(HasNames(kFunctions, kXLuaFunctions));

int CallFunction(lua_State* L, Environment& environment) {
  constexpr int kPosition = lua_upvalueindex(2);
  return kFunctions[lua_tointeger(L, kPosition)].body(L, environment);
}

void PushXLuaLibrary(Environment& environment, lua_State* L) {
  lua_createtable(L, 0, static_cast<int>(kFunctions.size()));
  for (size_t i = 0; i < kFunctions.size(); ++i) {
    lua_pushinteger(L, static_cast<lua_Integer>(i));
    PushClosure<CallFunction>(L, environment, 1);
    lua_setfield(L, -2, kFunctions[i].name);
  }
}

[[gnu::cold]] int EnumeratorOf(lua_State* L, Environment& environment) {
  constexpr int kCoroutine = 1;
  luaL_checktype(L, kCoroutine, LUA_TTHREAD);
  MarkAsRoutine(environment, L, kCoroutine);
  PushRoutine(environment, L, kCoroutine);
  return 1;
}

int LoadUtil(lua_State* L, Environment& environment) {
  LoadOwnChunk(L, UtilSource(), "=xlua.util");
  PushClosure<HotfixEx>(L, environment);
  PushClosure<EnumeratorOf>(L, environment);
  lua_call(L, 2, 1);
  return 1;
}

}  // namespace

void XLuaDialect::InstallGlobals(lua_State* L) {
  lua_pushglobaltable(L);
  SetClosure<TypeObjectOf>(L, "typeof", environment_);
  SetClosure<CastInPlace>(L, "cast", environment_);
  SetClosure<BaseOfObject>(L, "base", environment_);
  SetEnvironmentFunctions(environment_, L);
  PushNamespaceRoot(environment_, L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "CS");
  lua_pop(L, 1);
  lua_setfield(L, -2, "CS");
  PushUInt64Library(environment_, L);
  lua_setfield(L, -2, "uint64");

  PushXLuaLibrary(environment_, L);
  lua_setfield(L, -2, "xlua");

  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  SetClosure<LoadUtil>(L, "xlua.util", environment_);
  lua_pop(L, 2);
}

}  // namespace zmeta::lua::xlua
