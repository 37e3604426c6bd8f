#include "runtime/lua/dialect.h"

#include "runtime/lua/library.h"
#include "runtime/lua/root_table.h"
#include "runtime/lua/type_table.h"

namespace zmeta::lua {

void Dialect::InstallGlobals(lua_State* L) {
  PushRootTable(environment_, L);
  lua_setglobal(L, "CSharp");
  PushLibrary(environment_, L);
  lua_getfield(L, -1, "signature");
  lua_setglobal(L, "__zlua_create_signature");
  lua_setglobal(L, "zlua");
}

Found Dialect::PushMember(lua_State* L, Facade& facade, Scope scope, std::string_view name) {
  return PushPlannedMember(L, facade, scope, name);
}

void Dialect::PushConstructor(lua_State* L, Facade& facade) { PushPlannedConstructor(L, facade); }

const Converter& Dialect::NewConverter(TypeBinding& type) {
  return NewStandardConverter(environment_, type);
}

}  // namespace zmeta::lua
