// A struct is copied into a userdata. A Nullable<T> is nil, or else what its T is.
#pragma once

#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

// Throws if Lua cannot hold the struct.
Converter::Layout LayoutOfStruct(Environment& environment, Type& type);

class StructConverter : public Converter {
 public:
  StructConverter(Environment& environment, Type& type, const Layout& layout)
      : Converter(environment, type, layout),
        objects_(environment.Get<ObjectTable>()),
        view_(TypeView::Of(environment, type)),
        class_(environment.binder.ClassOf(type)) {}

  void* Take(lua_State* /*L*/, vm::Slot value, void* scratch) const override {
    Instance* instance = ToInstance(value);
    if (instance == nullptr || instance->klass != class_) return nullptr;
    return instance->PinValue(environment().host, static_cast<Object**>(scratch));
  }

  void Push(lua_State* L, void* value) const override {
    if (layout().storage == Storage::kPlainStruct) {
      ObjectTable::PushValue(L, value, layout().size, class_, view_);
    } else {
      objects_.PushValueWithReferences(L, value, class_, view_);
    }
  }

 private:
  ObjectTable& objects_;
  TypeView& view_;
  host::Class* class_;
};

// Structs and Nullable<T>.
const Converter& NewStructConverter(Environment& environment, Type& type);

}  // namespace zmeta::lua
