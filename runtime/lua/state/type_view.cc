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

TypeView* TypeViews::FindByTable(vm::Slot value) const {
  TypeView* view = value.is_table() ? FindById(vm::RawTable(value)[id_key_.slot()]) : nullptr;
  // A script can copy the id into a table of its own.
  return view != nullptr && view->type_table.slot().identity() == value.identity() ? view : nullptr;
}

}  // namespace zmeta::lua
