// `xlua.private_accessible`. A view remembers what each name that scripts have used means, so
// opening a type makes the views forget the names to which it adds something.
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/interiors.h"

namespace zmeta::lua::xlua {
namespace {

// A Lua function that a script has put in a member's place stays.
void ForgetWidenedNames(lua_State* L, TypeView& view, Scope scope, const Anchor& names) {
  if (!names) return;
  names.Push(L);
  const int table = lua_gettop(L);
  const int name = table + 1;
  const int meaning = table + 2;
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_settop(L, name)) {
    const bool is_scripts = lua_isfunction(L, meaning) && lua_iscfunction(L, meaning) == 0;
    if (!is_scripts &&
        xlua_rules::FindOpened(view.environment.binder, view.type, scope, ToText(L, name))) {
      names.table().Set(L, vm::At(L, name), vm::Slot::Nil());
    }
  }
  vm::Pop(L);
}

void RenewConstructor(lua_State* L, TypeView& view) {
  Binder& binder = view.environment.binder;
  if (!view.type_table || xlua_rules::ShownConstructorsOf(binder, view.type).size() ==
                              ConstructorsOf(binder, view.type).size()) {
    return;
  }
  const int top = lua_gettop(L);
  const int metatable = top + 2;
  const int constructor = top + 3;
  view.type_table.Push(L);
  if (lua_getmetatable(L, top + 1) != 0 && luaL_getmetafield(L, top + 1, "__call") != LUA_TNIL &&
      lua_iscfunction(L, constructor) != 0) {
    view.environment.dialect->PushConstructor(L, view);
    lua_setfield(L, metatable, "__call");
  }
  lua_settop(L, top);
}

}  // namespace

void XLuaDialect::Open(lua_State* L, Type& type) {
  if (!xlua_rules::Open(environment_.binder, type)) return;
  ReserveStack(L, LUA_MINSTACK);
  environment_.Get<Hints>().ForgetMisses();
  for (TypeView* view = environment_.Get<TypeViews>().newest(); view; view = view->older) {
    if (xlua_rules::FindNearestOpened(environment_.binder, view->type) == nullptr) continue;
    ForgetWidenedNames(L, *view, Scope::kInstance, view->instance_members);
    ForgetWidenedNames(L, *view, Scope::kStatic, view->statics);
    ForgetWidenedNames(L, *view, Scope::kStatic, view->static_accessors);
    RenewConstructor(L, *view);
  }
}

}  // namespace zmeta::lua::xlua
