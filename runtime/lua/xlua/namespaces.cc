// `CS`, and the tables below it that stand for dotted names which are no type.
#include "runtime/binding/type_name.h"
#include "runtime/lua/hints.h"
#include "runtime/lua/library.h"
#include "runtime/lua/type_table.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua::xlua {
namespace {

constexpr int kSelf = 1;
constexpr int kKey = 2;

// Under its address, each table keeps its dotted name.
constexpr char kNameKey = 0;

// Leaves the name on the stack.
std::string_view PushName(Environment& environment, lua_State* L) {
  if (!lua_istable(L, kSelf) || lua_rawgetp(L, kSelf, &kNameKey) != LUA_TSTRING) {
    FailAsMismatch(environment, L, kSelf, "a namespace");
  }
  return ToView(L, -1);
}

// Pops the name.
void PushNamespace(lua_State* L) {
  lua_createtable(L, 0, 2);
  lua_insert(L, -2);
  lua_rawsetp(L, -2, &kNameKey);
}

int Extend(lua_State* L, Environment& environment) {
  if (lua_type(L, kKey) != LUA_TSTRING) return 0;
  const bool is_root = PushName(environment, L).empty();
  lua_pushstring(L, is_root ? "" : ".");
  lua_pushvalue(L, kKey);
  lua_concat(L, 3);
  const std::string_view name = ToView(L, -1);
  const bool has_arguments = name.find('[') != std::string_view::npos;
  Binder& binder = environment.binder;
  if (TypeBinding* type = has_arguments ? ParseTypeName(binder, name) : binder.FindType(name)) {
    PushTypeTable(environment, L, *type);
  } else {
    PushNamespace(L);
    if (lua_getmetatable(L, kSelf) != 0) lua_setmetatable(L, -2);
  }
  lua_pushvalue(L, kSelf);
  Memoize(L, kKey);
  return 1;
}

// CS.System.Collections.Generic.List(CS.System.String)
int CloseGeneric(lua_State* L, Environment& environment) {
  const int arity = lua_gettop(L) - 1;
  const std::string_view name = PushName(environment, L);
  TypeBinding* definition = environment.binder.FindType(Concat(name, "`", arity));
  if (definition == nullptr) Fail("there is no type ", name, " in the plans");
  lua_pop(L, 1);
  PushTypeTable(environment, L, *definition);
  lua_replace(L, kSelf);
  return MakeGenericType(L, environment);
}

// The next part of each full name that starts with this one. It maps every plan.
int ListParts(lua_State* L, Environment& environment) {
  const std::string_view own = PushName(environment, L);
  PlanSet& plans = environment.binder.plans();
  std::vector<std::string_view>& names = environment.name_buffer;
  names.clear();
  for (uint32_t i = 0; i < plans.catalog().assembly_count(); ++i)
    CollectTypeNames(environment, plans.Open(i));
  std::erase_if(names, [&](std::string_view name) {
    return !own.empty() && !(name.starts_with(own) && name.substr(own.size()).starts_with('.'));
  });
  for (std::string_view& name : names) {
    name.remove_prefix(own.empty() ? 0 : own.size() + 1);
    name = name.substr(0, name.find_first_of(".+`"));
  }
  return ReturnNames(environment, L);
}

int RefuseAssignment(lua_State* L, Environment& environment) {
  const std::string_view name = PushName(environment, L);
  Fail("there is no type ", name.empty() ? "CS" : name,
       " in the plans, so it has no member to set");
}

}  // namespace

void RefuseNamespace(lua_State* L, int table) {
  if (lua_rawgetp(L, table, &kNameKey) == LUA_TSTRING)
    Fail("there is no ", ToView(L, -1), " in the plans");
  lua_pop(L, 1);
}

void PushNamespaceRoot(Environment& environment, lua_State* L) {
  lua_pushliteral(L, "");
  PushNamespace(L);
  lua_createtable(L, 0, 4);
  SetClosure<ListParts>(L, kNamesEvent, environment);
  SetClosure<Extend>(L, "__index", environment);
  SetClosure<RefuseAssignment>(L, "__newindex", environment);
  SetClosure<CloseGeneric>(L, "__call", environment);
  lua_setmetatable(L, -2);
}

}  // namespace zmeta::lua::xlua
