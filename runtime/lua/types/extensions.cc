#include "runtime/lua/types/extensions.h"

#include <algorithm>

#include "platform/error.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/state/hints.h"
#include "schema/model/members.h"
#include "schema/model/relations.h"

namespace zmeta::lua {
namespace {

// Clears each entry of the table on top whose value is a key of the table at `closures`.
void ForgetIn(lua_State* L, int closures) {
  const int table = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
    if (lua_rawget(L, closures) == LUA_TNIL) continue;
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, table);
  }
}

}  // namespace

Candidates Extensions::Find(Type& type, std::string_view name) const {
  Binder& binder = environment_.binder;
  std::vector<Member*> found;
  for (Type* owner : classes_) {
    for (Member* method : FindMethodsOrKey(binder, *owner, Scope::kStatic, name)) {
      if (Extends(binder, *method, type)) found.push_back(method);
    }
  }
  return environment_.arena.Copy(found);
}

bool Extensions::Add(Type& type) {
  const bool is_new = std::find(classes_.begin(), classes_.end(), &type) == classes_.end();
  if (is_new) classes_.push_back(&type);
  return is_new;
}

void Extensions::UseAll(std::span<Type* const> classes) {
  for (Type* type : classes) Add(*type);
}

void Extensions::Use(lua_State* L, Type& type) {
  if (!type.is(fb::TypeFlags::Extensions)) Fail(NameOf(type), " has no extension methods");
  if (!Add(type)) return;
  environment_.Get<Hints>().ForgetMisses();

  closures_.PushTable(L);
  const int closures = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, closures) != 0; lua_pop(L, 1)) ForgetIn(L, closures);
  for (lua_pushnil(L); lua_next(L, closures) != 0; lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, closures);
  }
  lua_pop(L, 1);
}

bool Extensions::Push(lua_State* L, TypeView& view, std::string_view name) {
  const Candidates candidates = Find(view.type, name);
  if (candidates.empty()) return false;
  PushMethods(L, TypeView::Of(environment_, *candidates.front()->owner), candidates);
  closures_.PushTable(L);
  lua_pushvalue(L, -2);
  view.instance_members.Push(L);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  return true;
}

bool Extensions::IsExtension(lua_State* L, int index) {
  index = lua_absindex(L, index);
  closures_.PushTable(L);
  lua_pushvalue(L, index);
  const bool is_extension = lua_rawget(L, -2) != LUA_TNIL;
  lua_pop(L, 2);
  return is_extension;
}

}  // namespace zmeta::lua
