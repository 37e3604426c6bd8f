#include "runtime/lua/environment.h"

#include <cstdio>

#include "runtime/host/reflection.h"
#include "runtime/lua/converter.h"
#include "runtime/lua/type_table.h"

namespace zmeta::lua {

Facade& Facade::Of(Environment& environment, TypeBinding& type) {
  if (type.companion == nullptr) type.companion = &New(environment, type);
  return *static_cast<Facade*>(type.companion);
}

Facade& Facade::New(Environment& environment, TypeBinding& type) {
  const auto id = static_cast<uint32_t>(environment.facades.size());
  environment.facades.push_back(&environment.arena.New<Facade>(environment, type, id));
  return *environment.facades.back();
}

std::string Describe(Environment& environment, lua_State* L, int index) {
  if (const Instance* instance = ToInstance(L, index, environment)) {
    const TypeBinding* type = RuntimeTypeOf(*instance);
    return type ? NameOf(*type) : host::FullNameOf(environment.host, instance->klass);
  }
  if (const Instance* dead = ToTagged(L, index, DeadTag(environment))) {
    return Concat("a ", NameOf(dead->view->type), " that Lua has already collected or released");
  }
  if (const Facade* facade = ToFacade(environment, L, index)) {
    return Concat("the type table of ", NameOf(facade->type));
  }
  if (lua_isinteger(L, index) != 0) return Concat("integer ", lua_tointeger(L, index));
  if (lua_type(L, index) == LUA_TNUMBER) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.14g", lua_tonumber(L, index));
    return Concat("number ", digits.data());
  }
  if (lua_islightuserdata(L, index)) {
    if (const OpaqueValue* value = environment.opaque_handles.Find(L, index)) {
      return Concat("an opaque handle of ", NameOf(value->converter->type()));
    }
    return "light userdata that is no live opaque handle";
  }
  return luaL_typename(L, index);
}

void FailAsMismatch(Environment& environment, lua_State* L, int index, std::string_view expected) {
  Fail("expected ", expected, ", got ", Describe(environment, L, index));
}

}  // namespace zmeta::lua
