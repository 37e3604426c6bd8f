#include "runtime/lua/values/describe.h"

#include <array>
#include <cstdio>

#include "platform/error.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/opaque_handles.h"

namespace zmeta::lua {

std::string Describe(Environment& environment, lua_State* L, int index) {
  if (const Instance* instance = ToInstance(L, index)) {
    const Type* type = RuntimeTypeOf(*instance);
    return type ? NameOf(*type) : host::FullNameOf(environment.host, instance->klass);
  }
  if (const Instance* dead = ToInstance(vm::At(L, index), Form::kReleased)) {
    return Concat("a ", NameOf(dead->view->type), " that Lua has already collected or released");
  }
  if (const TypeView* view = ToTypeView(environment, L, index)) {
    return Concat("the type table of ", NameOf(view->type));
  }
  if (lua_isinteger(L, index) != 0) return Concat("integer ", lua_tointeger(L, index));
  if (lua_type(L, index) == LUA_TNUMBER) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.14g", lua_tonumber(L, index));
    return Concat("number ", digits.data());
  }
  if (lua_islightuserdata(L, index)) {
    if (const OpaqueValue* value = environment.Get<OpaqueHandles>().Find(L, index)) {
      return Concat("an opaque handle of ", NameOf(value->converter->type()));
    }
    return "light userdata that is no live opaque handle";
  }
  return luaL_typename(L, index);
}

void FailAsMismatch(Environment& environment, lua_State* L, int index, std::string_view expected) {
  Fail("expected ", expected, ", got ", Describe(environment, L, index));
}

void FailToSet(Environment& environment, std::string_view problem, std::string_view name) {
  if (environment.dialect->name() != DialectName::kXLua) Fail(problem);
  Fail(problem, "\ncannot set ", name, ", no such field");
}

}  // namespace zmeta::lua
