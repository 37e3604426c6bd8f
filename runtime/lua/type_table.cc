#include "runtime/lua/type_table.h"

#include <cstring>

#include "runtime/binding/constants.h"
#include "runtime/binding/relations.h"
#include "runtime/lua/closures.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/instance_metatable.h"
#include "runtime/lua/member_lookup.h"

namespace zmeta::lua {
namespace {

constexpr int kSelf = 1;
constexpr int kKey = 2;
constexpr int kValue = 3;

// Under its address, a table of statics keeps its type's id.
constexpr char kOwnerKey = 0;

bool IsStruct(const TypeBinding& type) {
  return IsPrimitive(type.kind) || type.kind == TypeKind::Struct || type.kind == TypeKind::Decimal;
}

bool IsStaticClass(const TypeBinding& type) {
  return Has(*type.record, fb::TypeFlags::Abstract) && Has(*type.record, fb::TypeFlags::Sealed);
}

// Pops the id.
Facade* TakeFacade(Environment& environment, lua_State* L) {
  const auto id = static_cast<lua_Unsigned>(lua_isinteger(L, -1) != 0 ? lua_tointeger(L, -1) : -1);
  lua_pop(L, 1);
  return id < environment.facades.size() ? environment.facades[id] : nullptr;
}

Facade& RequireFacade(Environment& environment, lua_State* L) {
  Facade* facade = ToFacade(environment, L, kSelf);
  if (facade == nullptr) FailAsMismatch(environment, L, kSelf, "a type table");
  return *facade;
}

// The keys that cost too much to store in every type table.
bool PushLazyMetadata(lua_State* L, Facade& facade, std::string_view key) {
  const TypeBinding& type = facade.type;
  if (key == "__klass") {
    lua_pushlightuserdata(L, facade.environment.binder.ClassOf(facade.type));
    return true;
  }
  if (!key.starts_with('_') || type.is_open() || type.kind == TypeKind::Void) return false;
  if (key == "_default" && IsStruct(type)) {
    PushClosure<MakeDefault>(L, facade);
  } else if (IsStruct(type) && (key == "__instance_mt" || key == "__byval_instance_mt")) {
    PushInstanceMetatable(L, facade, Form::kValue);
  } else if (!IsStaticClass(type) && (key == "__instance_mt" || key == "__byobj_instance_mt")) {
    PushInstanceMetatable(L, facade, Form::kObject);
  } else {
    return false;
  }
  return true;
}

// Pushes as Dialect::PushMember does.
Found PushStatic(lua_State* L, Facade& facade) {
  if (facade.static_accessors) {
    facade.static_accessors.Push(L);
    lua_pushvalue(L, kKey);
    if (lua_rawget(L, -2) == LUA_TLIGHTUSERDATA) return Found::kAccessor;
  }
  const std::string_view name = ToView(L, kKey);
  const Found found = PushLazyMetadata(L, facade, name)
                          ? Found::kValue
                          : facade.environment.dialect->PushMember(L, facade, Scope::kStatic, name);
  if (found != Found::kNothing) {
    (found == Found::kAccessor ? facade.static_accessors : facade.statics).PushTable(L);
    Memoize(L, kKey);
  } else {
    facade.environment.last_miss.Note(facade, Scope::kStatic, name);
  }
  return found;
}

int IndexStatics(lua_State* L, Environment& environment) {
  lua_settop(L, kKey);
  if (!lua_istable(L, kSelf)) return 0;
  lua_rawgetp(L, kSelf, &kOwnerKey);
  Facade* facade = TakeFacade(environment, L);
  if (facade == nullptr) return 0;
  if (PushStatic(L, *facade) == Found::kAccessor) TopAccessor(L).Get(L, 0);
  return 1;
}

int AssignStatic(lua_State* L, Environment& environment) {
  lua_settop(L, kValue);
  Facade& facade = RequireFacade(environment, L);
  facade.statics.Push(L);
  lua_pushvalue(L, kKey);
  const Found found = lua_rawget(L, -2) == LUA_TNIL ? PushStatic(L, facade) : Found::kValue;
  if (found != Found::kAccessor) FailAsUnassignable(L, facade, Scope::kStatic, kKey, found);
  TopAccessor(L).Set(L, 0, kValue);
  return 0;
}

// `T(value)` for what is no object in Lua, or for a delegate.
int ConstructByConversion(lua_State* L, Facade& facade) {
  Environment& environment = facade.environment;
  const Converter& converter = Converter::Plain(environment, facade.type);
  if (lua_gettop(L) != 2)
    Fail(NameOf(facade.type), ": expected 1 argument, got ", lua_gettop(L) - 1);
  void* scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
  void* value =
      About([&] { return NameOf(facade.type); }, [&] { return converter.Require(L, 2, scratch); });
  if (facade.type.kind == TypeKind::Delegate) {
    environment.objects.PushObject(L, static_cast<Handle>(value), facade);
  } else {
    converter.Push(L, value);
  }
  return 1;
}

[[noreturn]] void FailAsUnconstructible(const TypeBinding& type) {
  const auto reason = [&]() -> std::string_view {
    if (type.is_open()) return "it is a generic definition. Close it with zlua.make_generic_type";
    if (type.kind == TypeKind::Interface) return "it is an interface";
    if (type.kind == TypeKind::Enum) return "it is an enum. Use its constants, or zlua.box";
    if (IsStruct(type)) return "it has no public constructor. For a zeroed struct, call _default()";
    return Has(*type.record, fb::TypeFlags::Abstract) ? "it is abstract"
                                                      : "it has no public constructor";
  };
  Fail("cannot construct ", NameOf(type), ": ", reason());
}

// A type's first construction puts a closure of its own in place of this shared one.
int ConstructFirst(lua_State* L, Environment& environment) {
  environment.dialect->PushConstructor(L, RequireFacade(environment, L));
  if (lua_getmetatable(L, kSelf) != 0) {
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "__call");
    lua_pop(L, 1);
  }
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

int NextConstant(lua_State* L, Facade& facade) {
  constexpr int kPosition = lua_upvalueindex(2);
  const Plan& plan = facade.type.plan();
  const fb::Type& record = *facade.type.record;
  for (lua_Integer i = lua_tointeger(L, kPosition); i < record.members().count(); ++i) {
    const fb::Member& member = plan.member(plan.member_index(record, static_cast<uint32_t>(i)));
    const std::string_view name = plan.string(member.name());
    if (member.kind() != fb::MemberKind::Constant || !FindGroup(facade.type, Scope::kStatic, name))
      continue;
    lua_pushinteger(L, i + 1);
    lua_replace(L, kPosition);
    PushView(L, name);
    PushConstant(facade.environment, L, plan,
                 ConstantOf(facade.environment.binder, facade.type, member));
    return 2;
  }
  return 0;
}

int ListConstants(lua_State* L, Environment& environment) {
  Facade& facade = RequireFacade(environment, L);
  lua_pushinteger(L, 0);
  PushClosure<NextConstant>(L, facade, 1);
  return 1;
}

void SetKept(lua_State* L, const char* key, const Kept& value) {
  value.Push(L);
  lua_setfield(L, -2, key);
}

void PushStaticMetatable(lua_State* L, Facade& facade) {
  Environment& environment = facade.environment;
  const TypeBinding& type = facade.type;
  lua_createtable(L, 0, 4);
  if (type.kind != TypeKind::Nullable || type.is_open()) {
    facade.statics.PushOnce(L, [&] {
      lua_createtable(L, 0, 2);
      lua_pushinteger(L, facade.id);
      lua_rawsetp(L, -2, &kOwnerKey);
      environment.static_miss_metatable.Push(L);
      lua_setmetatable(L, -2);
    });
    lua_setfield(L, -2, "__index");
    SetKept(L, "__newindex", environment.static_assigner);
  }
  if (type.kind == TypeKind::Enum) {
    SetKept(L, "__pairs", environment.constant_lister);
  } else if (!IsStaticClass(type) && !IsArray(type.kind)) {
    SetKept(L, "__call", environment.first_constructor);
  }
}

void PushNewTypeTable(lua_State* L, Facade& facade) {
  TypeBinding& type = facade.type;
  Binder& binder = facade.environment.binder;
  // Loading a class is a quarter of the cost of a touch, and constants and closures need none.
  if (!binder.IsVouchedFor(type)) binder.ClassOf(type);
  binder.NoteUse(type);
  const TypeBinding* innermost = &type;
  while (IsArray(innermost->kind)) innermost = &innermost->element();

  lua_createtable(L, 0, 8);
  lua_pushinteger(L, facade.id);
  lua_setfield(L, -2, "__typeid");
  if (type.klass != nullptr) {
    lua_pushlightuserdata(L, type.klass);
    lua_setfield(L, -2, "__klass");
  }
  PushView(L, innermost->assembly->name());
  lua_setfield(L, -2, "__assembly");
  type.arguments.empty() ? PushView(L, type.definition_name()) : PushText(L, NameOf(type));
  lua_setfield(L, -2, "__fullname");
  IsArray(type.kind) ? PushText(L, ShortNameOf(type))
                     : PushView(L, type.plan().string(type.record->name()));
  lua_setfield(L, -2, "__name");
  if (IsValueType(type.kind)) {
    lua_pushboolean(L, 1);
    const bool is_nullable = type.kind == TypeKind::Nullable && !type.is_open();
    lua_setfield(L, -2,
                 type.kind == TypeKind::Enum ? "__enum"
                 : is_nullable               ? "__nullable"
                                             : "__struct");
  }
  PushStaticMetatable(L, facade);
  lua_setmetatable(L, -2);
}

}  // namespace

void InstallTypeTables(Environment& environment, lua_State* L) {
  lua_createtable(L, 0, 1);
  PushClosure<IndexStatics>(L, environment);
  lua_setfield(L, -2, "__index");
  environment.static_miss_metatable.Keep(L);
  PushClosure<AssignStatic>(L, environment);
  environment.static_assigner.Keep(L);
  PushClosure<ConstructFirst>(L, environment);
  environment.first_constructor.Keep(L);
  PushClosure<ListConstants>(L, environment);
  environment.constant_lister.Keep(L);
  lua_pushliteral(L, "__typeid");
  environment.type_id_key.Keep(L);
}

int MakeDefault(lua_State* L, Facade& facade) {
  const Converter& converter = Converter::Plain(facade.environment, facade.type);
  const uint32_t size = converter.layout().size;
  converter.Push(L, std::memset(ZMETA_SCRATCH(size), 0, size));
  return 1;
}

void PushPlannedConstructor(lua_State* L, Facade& called) {
  Environment& environment = called.environment;
  TypeBinding& type = Unlifted(called.type);
  Facade& made = Facade::Of(environment, type);
  const auto constructors = environment.arena.Copy(ConstructorsOf(environment.binder, type));
  if (!type.is_open() &&
      (type.kind == TypeKind::Delegate || (&made != &called && IsPrimitive(type.kind)))) {
    PushClosure<ConstructByConversion>(L, made);
  } else if (!constructors.empty()) {
    PushMethods(L, made, constructors);
  } else {
    FailAsUnconstructible(type);
  }
}

void PushTypeTable(Environment& environment, lua_State* L, TypeBinding& type) {
  Facade& facade = Facade::Of(environment, type);
  facade.type_table.PushOnce(L, [&] { PushNewTypeTable(L, facade); });
}

Facade* ToFacade(Environment& environment, lua_State* L, int index) {
  if (!lua_istable(L, index)) return nullptr;
  environment.type_id_key.Push(L);
  lua_rawget(L, index);
  Facade* facade = TakeFacade(environment, L);
  if (facade == nullptr || !facade->type_table) return nullptr;
  facade->type_table.Push(L);
  const bool is_genuine = lua_rawequal(L, index, -1) != 0;
  lua_pop(L, 1);
  return is_genuine ? facade : nullptr;
}

}  // namespace zmeta::lua
