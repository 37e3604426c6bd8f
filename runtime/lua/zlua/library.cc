#include "runtime/lua/zlua/library.h"

#include <array>

#include "platform/error.h"
#include "runtime/lua/delegates/await.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/arrays.h"
#include "runtime/lua/types/enumeration.h"
#include "runtime/lua/types/operators.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/libraries.h"
#include "schema/model/type_name.h"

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
  const auto& function = *static_cast<const NamedFunction*>(vm::Upvalue(L, 2).pointer());
  return WithErrorPrefix([&] { return function.name; },
                         [&] { return function.body(L, environment); });
}

}  // namespace

void PushFunctions(Environment& environment, lua_State* L,
                   std::span<const NamedFunction> functions) {
  lua_createtable(L, 0, static_cast<int>(functions.size()) + 1);
  for (const NamedFunction& function : functions) {
    vm::PushPointer(L, const_cast<NamedFunction*>(&function));
    PushClosure<CallFunction>(L, environment, 1);
    lua_setfield(L, -2, function.name);
  }
}

void PushLibrary(Environment& environment, lua_State* L) {
  PushFunctions(environment, L, kFunctions);
  lua_createtable(L, 0, kZLuaTypeNames.size());
  for (const auto& [keyword, name] : kZLuaTypeNames) {
    lua_pushstring(L, name);
    lua_setfield(L, -2, keyword);
  }
  lua_setfield(L, -2, "types");
}

Type& TypeArgument(Environment& environment, lua_State* L, int index) {
  if (const TypeView* view = ToTypeView(environment, L, index)) return view->type;
  const std::string_view name = ToText(L, index);
  if (name.data() == nullptr) {
    Fail("argument ", index, ": expected a type table or a type name, got ",
         Describe(environment, L, index));
  }
  Type* type = ParseTypeName(environment.binder, name);
  if (type == nullptr) Fail("argument ", index, ": there is no type '", name, "'");
  if (const Policy* policy = environment.binder.policy()) policy->RequireType(*type);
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
