#include "runtime/lua/zlua/library.h"

#include <array>

#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/arrays.h"
#include "runtime/lua/types/enumeration.h"
#include "runtime/lua/types/operators.h"
#include "runtime/lua/zlua/await.h"
#include "schema/model/libraries.h"

namespace zmeta::lua {
namespace {

constexpr auto kFunctions = std::to_array<NamedFunction>({
    {"typeof", TypeOf},
    {"get_type_from_name", GetTypeFromName},
    {"make_generic_type", MakeGenericType},
    {"make_generic_method", MakeGenericMethod},
    {"make_szarray_type", MakeVectorType},
    {"make_mdarray_type", MakeArrayType},
    {"new_szarray_by_element_type", NewVectorOfElements},
    {"new_szarray_by_szarray_type", NewVectorOfType},
    {"new_mdarray_by_spec", NewArrayOfElements},
    {"new_mdarray_by_mdarray_type", NewArrayOfType},
    {"to_bytes", ToBytes},
    {"to_table", ToTable},
    {"box", Box},
    {"unbox", Unbox},
    {"cast", Cast},
    {"to_delegate", ToDelegate},
    {"get_opaquevalue", GetOpaqueValue},
    {"set_opaquevalue", SetOpaqueValue},
    {"signature", SpellSignature},
    {"register_method", RegisterMethod},
    {"use_extensions", UseExtensionsOf},
    {"is_null", IsNull},
    {"each", Each},
    {"await", Await},
});

static_assert(HasNames(kFunctions, kZLuaFunctions));

int CallFunction(lua_State* L, Environment& environment) {
  constexpr int kPosition = lua_upvalueindex(2);
  const NamedFunction& function = kFunctions[lua_tointeger(L, kPosition)];
  return WithErrorPrefix([&] { return function.name; },
                         [&] { return function.body(L, environment); });
}

}  // namespace

void PushLibrary(Environment& environment, lua_State* L) {
  lua_createtable(L, 0, kFunctions.size() + 1);
  for (size_t i = 0; i < kFunctions.size(); ++i) {
    lua_pushinteger(L, static_cast<lua_Integer>(i));
    PushClosure<CallFunction>(L, environment, 1);
    lua_setfield(L, -2, kFunctions[i].name);
  }
  lua_createtable(L, 0, kZLuaTypeNames.size());
  for (const auto& [keyword, name] : kZLuaTypeNames) {
    lua_pushstring(L, name);
    lua_setfield(L, -2, keyword);
  }
  lua_setfield(L, -2, "types");
}

}  // namespace zmeta::lua
