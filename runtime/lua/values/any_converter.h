// `object`, for which a table or a function is passed in its holder. A type table is left to
// `Base`.
#pragma once

#include "runtime/lua/values/object_converter.h"
#include "runtime/lua/values/stack_ranker.h"

namespace zmeta::lua {

template <typename Base>
class AnyConverter : public Base {
 public:
  using Base::Base;

  void* Take(lua_State* L, vm::Slot value, void* scratch) const final {
    if (value.is_userdata()) return this->TakeObject(value, scratch);
    return value.is_table() || value.is_function() ? TakeTableOrFunction(L, value, scratch)
                                                   : Base::Take(L, value, scratch);
  }

 private:
  [[gnu::noinline]] void* TakeTableOrFunction(lua_State* L, vm::Slot value, void* scratch) const {
    if (!NeedsHolder(value)) return Base::Take(L, value, scratch);
    const Converter* holder = HolderOf(value);
    return holder ? holder->Take(L, value, scratch) : nullptr;
  }

  void* ReadSlowly(lua_State* L, int index, void* scratch) const final {
    const vm::Slot value = vm::At(L, index);
    if (!NeedsHolder(value)) return Base::ReadSlowly(L, index, scratch);
    Environment& environment = this->environment();
    const Converter*& holder = HolderOf(value);
    const LuaKind kind = value.is_table() ? LuaKind::kTable : LuaKind::kFunction;
    Type* held_in = FindHolder(environment.binder, kind, environment.dialect->name());
    if (held_in == nullptr) return nullptr;
    holder = &Converter::Plain(environment, *held_in);
    return holder->Read(L, index, scratch);
  }

  bool NeedsHolder(vm::Slot value) const {
    return value.is_function() || (value.is_table() && views_.FindByTable(value) == nullptr);
  }
  const Converter*& HolderOf(vm::Slot value) const {
    return value.is_table() ? table_holder_ : function_holder_;
  }

  const TypeViews& views_ = this->environment().template Get<TypeViews>();
  mutable const Converter* table_holder_ = nullptr;
  mutable const Converter* function_holder_ = nullptr;
};

}  // namespace zmeta::lua
