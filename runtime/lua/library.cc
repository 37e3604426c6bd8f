#include "runtime/lua/library.h"

#include <utility>

#include "runtime/lua/arrays.h"
#include "runtime/lua/await.h"
#include "runtime/lua/enumeration.h"
#include "runtime/lua/operators.h"

namespace zmeta::lua {
namespace {

struct Function {
  const char* name;
  LibraryFunction* body;
};

constexpr auto kFunctions = std::to_array<Function>({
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

constexpr auto kTypeNames = std::to_array<std::pair<const char*, const char*>>({
    {"void", "System.Void"},       {"bool", "System.Boolean"},    {"char", "System.Char"},
    {"byte", "System.Byte"},       {"sbyte", "System.SByte"},     {"short", "System.Int16"},
    {"ushort", "System.UInt16"},   {"int", "System.Int32"},       {"int32", "System.Int32"},
    {"uint", "System.UInt32"},     {"long", "System.Int64"},      {"ulong", "System.UInt64"},
    {"float", "System.Single"},    {"double", "System.Double"},   {"intptr", "System.IntPtr"},
    {"uintptr", "System.UIntPtr"}, {"decimal", "System.Decimal"}, {"object", "System.Object"},
    {"string", "System.String"},
});

int CallFunction(lua_State* L, Environment& environment) {
  constexpr int kPosition = lua_upvalueindex(2);
  const Function& function = kFunctions[lua_tointeger(L, kPosition)];
  return About([&] { return function.name; }, [&] { return function.body(L, environment); });
}

}  // namespace

void PushLibrary(Environment& environment, lua_State* L) {
  lua_createtable(L, 0, kFunctions.size() + 1);
  for (size_t i = 0; i < kFunctions.size(); ++i) {
    lua_pushinteger(L, static_cast<lua_Integer>(i));
    PushClosure<CallFunction>(L, environment, 1);
    lua_setfield(L, -2, kFunctions[i].name);
  }
  lua_createtable(L, 0, kTypeNames.size());
  for (const auto& [keyword, name] : kTypeNames) {
    lua_pushstring(L, name);
    lua_setfield(L, -2, keyword);
  }
  lua_setfield(L, -2, "types");
}

}  // namespace zmeta::lua
