// `CS`, and the tables below it that stand for dotted names which are no type.
//
// Any name gives such a table, so scripts can ask for endlessly many. A table is therefore *loose*
// at first, and lasts only while a script can reach it. Once it has led to a type it is kept in its
// parent, where Lua finds it by itself.
#include <string>

#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/state/weak_values.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "runtime/lua/zlua/library.h"
#include "schema/model/type_name.h"

namespace zmeta::lua::xlua {
namespace {

// Each of these tables keeps its dotted name under this variable's address.
constexpr char kNameKey = 0;
// Likewise, a loose one keeps the table that was indexed to get it, and the key.
constexpr char kParentKey = 0;
constexpr char kKeyInParentKey = 0;

using LooseNamespaces = WeakValues<std::string>;  // By their dotted names.

vm::Slot DottedNameOf(vm::Slot table) {
  return vm::RawTable(table)[vm::Copy::Pointer(const_cast<char*>(&kNameKey)).slot()];
}

// Pushes the dotted name of the table that is being indexed, and returns it too.
std::string_view PushName(Environment& environment, lua_State* L) {
  if (!lua_istable(L, kSelf) || lua_rawgetp(L, kSelf, &kNameKey) != LUA_TSTRING) {
    FailAsMismatch(environment, L, kSelf, "a namespace");
  }
  return ToText(L, -1);
}

// Pops a dotted name, and pushes a new table for it.
void PushNamespace(lua_State* L) {
  lua_createtable(L, 0, 4);
  lua_insert(L, -2);
  lua_rawsetp(L, -2, &kNameKey);
}

// Pushes a loose table for `self[key]`, whose dotted name is on top of the stack.
void PushLooseNamespace(lua_State* L) {
  lua_pushvalue(L, -1);
  PushNamespace(L);
  if (lua_getmetatable(L, kSelf) != 0) lua_setmetatable(L, -2);
  lua_pushvalue(L, kSelf);
  lua_rawsetp(L, -2, &kParentKey);
  lua_pushvalue(L, kKey);
  lua_rawsetp(L, -2, &kKeyInParentKey);
}

// Keeps the table that is being indexed or called, and each one above it.
void KeepNamespace(Environment& environment, lua_State* L) {
  lua_pushvalue(L, kSelf);
  const int child = lua_gettop(L);
  const int parent = child + 1;
  while (lua_rawgetp(L, child, &kParentKey) == LUA_TTABLE) {
    lua_rawgetp(L, child, &kKeyInParentKey);
    lua_pushvalue(L, child);
    lua_rawset(L, parent);
    for (const char* key : {&kParentKey, &kKeyInParentKey}) {
      lua_pushnil(L);
      lua_rawsetp(L, child, key);
    }
    lua_rawgetp(L, child, &kNameKey);
    environment.Get<LooseNamespaces>().Forget(ToText(L, -1));
    lua_pop(L, 1);
    lua_replace(L, child);
  }
  lua_settop(L, child - 1);
}

int Extend(lua_State* L, Environment& environment) {
  if (lua_type(L, kKey) != LUA_TSTRING) return 0;
  const bool is_root = PushName(environment, L).empty();
  lua_pushstring(L, is_root ? "" : ".");
  lua_pushvalue(L, kKey);
  lua_concat(L, 3);
  const std::string_view name = ToText(L, -1);
  const bool has_arguments = name.find('[') != std::string_view::npos;
  Binder& binder = environment.binder;
  Type* type = has_arguments ? ParseTypeName(binder, name) : binder.FindType(name);
  if (type == nullptr) {
    environment.Get<LooseNamespaces>().Push(L, name, [L] { PushLooseNamespace(L); });
    return 1;
  }
  PushTypeTable(environment, L, *type);
  KeepNamespace(environment, L);
  lua_pushvalue(L, kSelf);
  StoreUnderKey(L, kKey);
  return 1;
}

// CS.System.Collections.Generic.List(CS.System.String)
int CloseGeneric(lua_State* L, Environment& environment) {
  const int arity = lua_gettop(L) - 1;
  const std::string_view name = PushName(environment, L);
  Type* definition = environment.binder.FindType(Concat(name, "`", arity));
  if (definition == nullptr) Fail("there is no type ", name, " in the plans");
  lua_pop(L, 1);
  KeepNamespace(environment, L);
  PushTypeTable(environment, L, *definition);
  lua_replace(L, kSelf);
  return MakeGenericType(L, environment);
}

// The next part of each full name that starts with this one. It maps every plan.
int ListParts(lua_State* L, Environment& environment) {
  const std::string_view own = PushName(environment, L);
  PlanSet& plans = environment.binder.plans();
  Hints& hints = environment.Get<Hints>();
  std::vector<std::string_view>& names = hints.StartNames();
  for (uint32_t i = 0; i < plans.catalog().assembly_count(); ++i)
    ListTypeNames(plans.Open(i), names);
  std::erase_if(names, [&](std::string_view name) {
    return !own.empty() && !(name.starts_with(own) && name.substr(own.size()).starts_with('.'));
  });
  for (std::string_view& name : names) {
    name.remove_prefix(own.empty() ? 0 : own.size() + 1);
    name = name.substr(0, name.find_first_of(".+`"));
  }
  return hints.ReturnNames(L);
}

int RefuseAssignment(lua_State* L, Environment& environment) {
  const std::string_view name = PushName(environment, L);
  Fail("there is no type ", name.empty() ? "CS" : name,
       " in the plans, so it has no member to set");
}

}  // namespace

bool IsNamespace(vm::Slot table) { return DottedNameOf(table).is_string(); }

void RefuseNamespace(lua_State* L, int table) {
  const vm::Slot name = DottedNameOf(vm::At(L, table));
  if (name.is_string()) Fail("there is no ", name.text(), " in the plans");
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
