// Converters for references: objects as userdata, and strings as Lua strings.
#pragma once

#include <string>
#include <string_view>

#include "platform/error.h"
#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/heaps/strings.h"
#include "runtime/lua/state/address_map.h"
#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

// For classes, interfaces, `object` and boxes. It also boxes a Lua value that the type can hold.
class ObjectConverter : public Converter {
 public:
  ObjectConverter(Environment& environment, Type& type);

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override;
  void Push(lua_State* L, void* value) const override;

 protected:
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override;
  // Takes only a userdata or nil.
  void* TakeObject(vm::Slot value, void* scratch) const;
  // The type as which a boolean, a number or a string is taken. Void for any other value.
  virtual TypeKind KindToTakeFor(vm::Slot literal) const;
  ObjectTable& objects() const { return objects_; }
  bool Accepts(host::Class* klass) const;

 private:
  ObjectTable& objects_;
  TypeView& view_;
  // What ReadSlowly has found that the type can hold: classes, and literals by their TypeKind.
  mutable AddressMap<host::Class, bool> accepted_;
  mutable host::Class* last_accepted_ = nullptr;
  mutable std::span<const Converter*> literals_;
};

class StringConverter : public ObjectConverter {
 public:
  StringConverter(Environment& environment, Type& type)
      : ObjectConverter(environment, type), strings_(environment.Get<Strings>()) {}

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override;
  void Push(lua_State* L, void* value) const override;

 protected:
  Strings& strings() const { return strings_; }

 private:
  Strings& strings_;
};

inline const Converter& ObjectsConverter(Environment& environment) {
  return Converter::Plain(environment, environment.binder.CoreType(TypeKind::Object));
}

// The instance as an object. A struct that is not boxed gets a new box, which `*box` pins.
Handle AsObject(Instance& instance, Object** box);

}  // namespace zmeta::lua
