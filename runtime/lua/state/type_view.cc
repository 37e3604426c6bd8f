#include "runtime/lua/state/type_view.h"

namespace zmeta::lua {

void TypeViews::Install(lua_State* L) {
  lua_pushliteral(L, "__typeid");
  id_key_.Set(L);
}

TypeView& TypeViews::New(Type& type) {
  const auto id = static_cast<uint32_t>(by_id_.size());
  return *by_id_.emplace_back(&environment_.arena.New<TypeView>(environment_, type, id));
}

TypeView* TypeViews::FindByTable(lua_State* L, int index) const {
  if (!lua_istable(L, index)) return nullptr;
  id_key_.Push(L);
  lua_rawget(L, index);
  TypeView* view = PopById(L);
  if (view == nullptr || !view->type_table) return nullptr;
  // A script can copy the id into a table of its own.
  view->type_table.Push(L);
  const bool is_genuine = lua_rawequal(L, index, -1) != 0;
  lua_pop(L, 1);
  return is_genuine ? view : nullptr;
}

TypeView* TypeViews::PopById(lua_State* L) const {
  const auto id = static_cast<lua_Unsigned>(lua_isinteger(L, -1) != 0 ? lua_tointeger(L, -1) : -1);
  lua_pop(L, 1);
  return id < by_id_.size() ? by_id_[id] : nullptr;
}

}  // namespace zmeta::lua
