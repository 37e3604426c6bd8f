#include "runtime/lua/types/open_statics.h"

#include <algorithm>

#include "runtime/lua/state/hints.h"
#include "schema/model/interiors.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua {
namespace {

struct ReplacedMethods {
  Anchor by_type;  // From a Type's address to a table of replacements by their names.
};

int NextStatic(lua_State* L) {
  luaL_checktype(L, kSelf, LUA_TTABLE);
  lua_settop(L, kKey);
  return lua_next(L, kSelf) != 0 ? 2 : 0;
}

[[gnu::cold]] bool PushReplacement(lua_State* L, TypeView& view, const Anchor& by_type) {
  Binder& binder = view.environment.binder;
  const Candidates methods =
      xlua_rules::FindShownMethods(binder, view.type, Scope::kStatic, ToText(L, kKey));
  for (Type* type = &view.type; type != nullptr; type = BaseOf(binder, *type)) {
    const vm::Slot own = by_type.table()[vm::Copy::Pointer(type).slot()];
    const vm::Slot value = own.is_table() ? vm::RawTable(own)[vm::At(L, kKey)] : own;
    if (!value.is_nil()) return vm::Push(L, value), true;
    const auto is_declared = [&](const Member* method) { return method->owner == type; };
    if (methods.empty() || std::any_of(methods.begin(), methods.end(), is_declared)) break;
  }
  return false;
}

}  // namespace

void ReplaceStaticMethod(lua_State* L, TypeView& view) {
  Environment& environment = view.environment;
  environment.Get<ReplacedMethods>().by_type.PushTable(L);
  const int by_type = lua_gettop(L);
  if (lua_rawgetp(L, by_type, &view.type) == LUA_TNIL) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, by_type, &view.type);
  }
  lua_pushvalue(L, kKey);
  lua_pushvalue(L, kValue);
  lua_rawset(L, -3);

  for (TypeView* each = environment.Get<TypeViews>().newest(); each; each = each->older) {
    const bool is_stale = each->statics && !each->statics.table()[vm::At(L, kKey)].is_nil() &&
                          IsSubtype(environment.binder, each->type, view.type);
    if (is_stale) each->statics.table().Set(L, vm::At(L, kKey), vm::Slot::Nil());
  }
}

bool PushReplacedMethod(lua_State* L, TypeView& view) {
  const Anchor& by_type = view.environment.Get<ReplacedMethods>().by_type;
  return by_type && PushReplacement(L, view, by_type);
}

int ListStatics(lua_State* L, TypeView& view) {
  enum : int { kNames = kSelf + 1, kIterator, kEntries, kName };
  lua_settop(L, kSelf);
  lua_pushcfunction(L, ListNames);
  lua_pushvalue(L, kSelf);
  lua_call(L, 1, 1);
  lua_pushcfunction(L, NextStatic);
  lua_newtable(L);
  const auto copy_entry = [L] {
    lua_pushvalue(L, kName);
    lua_pushvalue(L, kName);
    lua_gettable(L, kSelf);
    lua_rawset(L, kEntries);
  };
  for (lua_Integer i = 1; lua_rawgeti(L, kNames, i) == LUA_TSTRING; ++i, vm::Pop(L)) {
    if (xlua_rules::IsListedByPairs(view.environment.binder, view.type, ToText(L, kName)))
      copy_entry();
  }
  // These are the keys that scripts have added with `rawset`.
  while (lua_next(L, kSelf) != 0) {
    vm::Pop(L);
    copy_entry();
  }
  lua_pushliteral(L, "UnderlyingSystemType");
  copy_entry();
  lua_settop(L, kEntries);
  return 2;
}

}  // namespace zmeta::lua
