// The typed values of one request from ZLua.dll. They lie in a ZLua.LuaOperands<...> on the C
// stack, whose class tells their types, so that nothing has to be boxed.
#pragma once

#include "runtime/lua/state/address_map.h"
#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

enum class Operand { kFirst, kSecond, kThird, kResult };

// What is known of the classes of operands.
struct OperandLayouts {
  struct Field {
    host::Class* klass;
    int32_t offset;  // From the field `type`.
    bool is_value_type;
    const Converter* converter;  // Null until it is needed.
    // A reference crosses as its run-time class, which is usually the same as last time.
    host::Class* last_class;
    const Converter* last_converter;
  };
  // `start` is the offset of the field `type`.
  static Field Describe(host::Host& host, const host::FieldSummary& field, uint32_t start);

  AddressMap<void, Field*> by_type_handle;  // One for each Operand.
};

class Operands {
 public:
  // `type` is the address of that field. `api` says whose holders stand for tables and functions.
  Operands(Environment& environment, lua_State* L, void** type, DialectName api)
      : environment_(environment), L_(L), type_(type), api_(api), layout_(FindLayout()) {}
  // For a struct of another class, in which an Operand is a position among these fields.
  Operands(Environment& environment, lua_State* L, void** type, DialectName api,
           OperandLayouts::Field* fields)
      : environment_(environment), L_(L), type_(type), api_(api), layout_(fields) {}

  void Push(Operand operand) const;
  // Converts the Lua value as it would an argument. The first returns false where the second throws
  // because the value is of another type.
  bool TryStore(Operand operand, int index) const;
  void Store(Operand operand, int index) const;

  void* PlaceOf(Operand operand) const {
    return reinterpret_cast<std::byte*>(type_) + FieldOf(operand).offset;
  }
  // Of an operand that is a reference. It is pinned by lying on the C stack.
  Object** Variable(Operand operand) const { return static_cast<Object**>(PlaceOf(operand)); }
  host::Class* ClassOf(Operand operand) const { return FieldOf(operand).klass; }
  const Converter& ConverterOf(Operand operand) const;

  // Pushes each element of an operand that is an object[], and returns their count.
  int Spread(Operand operand) const;

  // As Store, for an `object` that is no operand. `place` must not move.
  void StoreObject(Object** place, int index) const;

 private:
  void PushObject(Handle object) const;
  OperandLayouts::Field* FindLayout() const;
  OperandLayouts::Field& FieldOf(Operand operand) const {
    return layout_[static_cast<size_t>(operand)];
  }
  const Converter& ConverterFor(const Converter& wanted, int index) const;
  const Converter& ConverterOfRuntimeClass(host::Class* klass) const;

  Environment& environment_;
  lua_State* L_;
  void** type_;
  DialectName api_;
  OperandLayouts::Field* layout_;
};

}  // namespace zmeta::lua
