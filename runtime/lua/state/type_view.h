// The Lua tables through which scripts see one type.
#pragma once

#include <optional>

#include "runtime/lua/state/address_map.h"
#include "runtime/lua/state/environment.h"
#include "runtime/lua/state/stack.h"

namespace zmeta::lua {

// Each table is made when it is first needed. runtime/lua/types fills them.
struct TypeView {
  static TypeView& Of(Environment& environment, Type& type);

  Environment& environment;
  Type& type;
  uint32_t id;      // Scripts see it as `__typeid`.
  TypeView* older;  // The view that was made before this one.

  Anchor type_table{};
  Anchor statics{};           // From names to closures and constants: the type table's __index.
  Anchor static_accessors{};  // From names to Accessors.
  Anchor instance_members{};  // From names to closures and Accessors.
  Anchor object_metatable{};
  Anchor value_metatable{};
  Anchor type_object{};  // The userdata of its System.Type, which only the xLua dialect keeps.
};

// All the views of one state.
class TypeViews {
 public:
  explicit TypeViews(Environment& environment) : environment_(environment) {}
  Environment& environment() const { return environment_; }

  TypeView& Of(Type& type) {
    TypeView* view = by_type_.Find(type);
    return view ? *view : *by_type_.Set(type, &New(type));
  }
  // A further view of the type, which Of does not find.
  TypeView& New(Type& type) {
    newest_ = &environment_.arena.New<TypeView>(environment_, type, count_++, newest_);
    return *newest_;
  }
  TypeView* newest() const { return newest_; }

  // Makes the table on top of the stack known as one of the view's own. It must be anchored.
  void Register(lua_State* L, TypeView& view) {
    by_table_.Set(environment_.arena, vm::At(L, -1).identity(), &view);
  }
  // Null unless the value is that one of a view's tables.
  TypeView* FindByTable(vm::Slot value, Anchor TypeView::*which = &TypeView::type_table) const {
    TypeView* const* view = value.is_table() ? by_table_.Find(value.identity()) : nullptr;
    return view && ((*view)->*which).slot().identity() == value.identity() ? *view : nullptr;
  }

 private:
  Environment& environment_;
  SideTable<Type, TypeView> by_type_;
  AddressMap<void, TypeView*> by_table_;
  TypeView* newest_ = nullptr;
  uint32_t count_ = 0;
};

inline TypeView& TypeView::Of(Environment& environment, Type& type) {
  return environment.Get<TypeViews>().Of(type);
}

// Null unless the value is a type table.
inline TypeView* ToTypeView(Environment& environment, lua_State* L, int index) {
  return environment.Get<TypeViews>().FindByTable(vm::At(L, index));
}

// The n of a table that has the keys 1 to n and no others. A type table has no keys of its own, but
// is no sequence.
inline std::optional<size_t> SequenceLength(Environment& environment, vm::Slot table) {
  const std::optional<size_t> length = vm::RawTable(table).SequenceLength();
  const bool is_type_table = length == 0 && environment.Get<TypeViews>().FindByTable(table);
  return is_type_table ? std::nullopt : length;
}
inline bool IsSequence(Environment& environment, lua_State* L, int index) {
  return SequenceLength(environment, vm::At(L, index)).has_value();
}

}  // namespace zmeta::lua
