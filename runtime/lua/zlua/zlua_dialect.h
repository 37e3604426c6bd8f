// The default dialect: ZLua's type system. docs/lua.md describes it.
#pragma once

#include <string_view>

#include "runtime/lua/calls/overloads.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

class ZLuaDialect : public Dialect {
 public:
  explicit ZLuaDialect(Environment& environment, DialectName name = DialectName::kZLua)
      : Dialect(name), environment_(environment) {}

  void InstallGlobals(lua_State* L) override;
  Found PushMember(lua_State* L, TypeView& view, Scope scope, std::string_view name) override;
  void PushConstructor(lua_State* L, TypeView& view) override;
  void PushNewMetatable(lua_State* L, TypeView& view, Form form) override;
  void Wake(Instance& dormant) override;
  const Converter& NewConverter(const MarshalledType& target) override;
  bool ConvertToStruct(lua_State* L, int index, const Converter& target, void* scratch) final;
  bool PushSubstitute(lua_State* L, int index, Type& target) override;

  Arguments AmendArguments(lua_State* /*L*/, const Member& /*method*/,
                           Arguments arguments) override {
    return arguments;
  }

 protected:
  Environment& environment_;

 private:
  // The value's `op_Implicit`, or null.
  Method* ChooseConversion(lua_State* L, int index, Type& target);
  // If one of the operators takes an enum, a number has to choose among them as among overloads.
  // Otherwise this is null.
  Overloads* RivalConversionsTo(Type& target);

  AddressMap<Type, Overloads*> rival_conversions_;
};

}  // namespace zmeta::lua
