// Reading the arguments of `zlua`'s functions.
#include "runtime/binding/type_name.h"
#include "runtime/lua/library.h"
#include "runtime/lua/type_table.h"

namespace zmeta::lua {

TypeBinding& TypeArgument(Environment& environment, lua_State* L, int index) {
  if (const Facade* facade = ToFacade(environment, L, index)) return facade->type;
  const std::string_view name = ToView(L, index);
  if (name.data() == nullptr) {
    Fail("argument ", index, ": expected a type table or a type name, got ",
         Describe(environment, L, index));
  }
  TypeBinding* type = ParseTypeName(environment.binder, name);
  if (type == nullptr) Fail("argument ", index, ": there is no type '", name, "'");
  return *type;
}

std::vector<TypeBinding*> TypeArguments(Environment& environment, lua_State* L, int first) {
  std::vector<TypeBinding*> types;
  for (int i = first; i <= lua_gettop(L); ++i) types.push_back(&TypeArgument(environment, L, i));
  return types;
}

TypeBinding& TypeArgument(Environment& environment, lua_State* L, int index, TypeKind kind,
                          const char* noun) {
  TypeBinding& type = TypeArgument(environment, L, index);
  if (type.kind != kind) Fail("argument ", index, ": ", NameOf(type), " is not ", noun);
  return type;
}

lua_Integer IntegerArgument(Environment& environment, lua_State* L, int index) {
  int is_whole = 0;
  const lua_Integer number =
      lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
  if (is_whole == 0) FailAsMismatch(environment, L, index, "an integer");
  return number;
}

std::string_view StringArgument(Environment& environment, lua_State* L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) FailAsMismatch(environment, L, index, "a string");
  return ToView(L, index);
}

}  // namespace zmeta::lua
