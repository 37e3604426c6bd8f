// Reading the arguments of `zlua`'s functions.
#include "platform/error.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/zlua/library.h"
#include "schema/model/type_name.h"

namespace zmeta::lua {

Type& TypeArgument(Environment& environment, lua_State* L, int index) {
  if (const TypeView* view = ToTypeView(environment, L, index)) return view->type;
  const std::string_view name = ToText(L, index);
  if (name.data() == nullptr) {
    Fail("argument ", index, ": expected a type table or a type name, got ",
         Describe(environment, L, index));
  }
  Type* type = ParseTypeName(environment.binder, name);
  if (type == nullptr) Fail("argument ", index, ": there is no type '", name, "'");
  return *type;
}

std::vector<Type*> TypeArguments(Environment& environment, lua_State* L, int first) {
  std::vector<Type*> types;
  for (int i = first; i <= lua_gettop(L); ++i) types.push_back(&TypeArgument(environment, L, i));
  return types;
}

Type& TypeArgument(Environment& environment, lua_State* L, int index, TypeKind kind,
                   const char* noun) {
  Type& type = TypeArgument(environment, L, index);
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
  return ToText(L, index);
}

}  // namespace zmeta::lua
