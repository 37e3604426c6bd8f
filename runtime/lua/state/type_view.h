// The Lua tables through which scripts see one type.
#pragma once

#include <vector>

#include "runtime/lua/state/environment.h"
#include "runtime/lua/state/stack.h"

namespace zmeta::lua {

// Each table is made when it is first needed. runtime/lua/types fills them.
struct TypeView {
  static TypeView& Of(Environment& environment, Type& type);

  Environment& environment;
  Type& type;
  uint32_t id;  // Scripts see it as `__typeid`.

  RegistryRef type_table{};
  RegistryRef statics{};  // From names to closures and constants: the type table's __index.
  RegistryRef static_accessors{};  // From names to Accessors.
  RegistryRef instance_members{};  // From names to closures and Accessors.
  RegistryRef object_metatable{};
  RegistryRef value_metatable{};
};

// All the views of one state.
class TypeViews {
 public:
  explicit TypeViews(Environment& environment) : environment_(environment) {}
  void Install(lua_State* L);
  Environment& environment() const { return environment_; }

  TypeView& Of(Type& type) {
    TypeView* view = by_type_.Find(type);
    return view ? *view : *by_type_.Set(type, &New(type));
  }
  // A further view of the type, which Of does not find.
  TypeView& New(Type& type);

  // Null unless the value is a type table.
  TypeView* FindByTable(vm::Slot value) const;
  // Null unless the value is the id of a view.
  TypeView* FindById(vm::Slot id) const {
    const bool is_id = id.is_integer() && static_cast<lua_Unsigned>(id.integer()) < by_id_.size();
    return is_id ? by_id_[id.integer()] : nullptr;
  }

 private:
  Environment& environment_;
  SideTable<Type, TypeView> by_type_;
  std::vector<TypeView*> by_id_;
  RegistryRef id_key_;  // The string "__typeid".
};

inline TypeView& TypeView::Of(Environment& environment, Type& type) {
  return environment.Get<TypeViews>().Of(type);
}

// Null unless the value is a type table.
inline TypeView* ToTypeView(Environment& environment, lua_State* L, int index) {
  return environment.Get<TypeViews>().FindByTable(vm::At(L, index));
}

}  // namespace zmeta::lua
