// `zlua`'s functions that make types and arrays.
#include <array>

#include "platform/error.h"
#include "runtime/binding/core_calls.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/vector_converter.h"
#include "runtime/lua/zlua/library.h"
#include "schema/model/relations.h"
#include "schema/model/type_name.h"

namespace zmeta::lua {
namespace {

int ReturnType(Environment& environment, lua_State* L, Type* type) {
  type ? PushTypeTable(environment, L, *type) : lua_pushnil(L);
  return 1;
}

Type& ArrayOfRank(Environment& environment, lua_State* L, lua_Integer rank) {
  if (rank < 1 || rank > kMaxArrayRank)
    Fail("an array's rank is from 1 to ", kMaxArrayRank, ", not ", rank);
  return environment.binder.ArrayOf(TypeArgument(environment, L, kFirst),
                                    static_cast<uint32_t>(rank));
}

std::string SpellArgument(Environment& environment, lua_State* L, int index) {
  if (const std::string_view name = ToText(L, index); name.ends_with('&')) {
    const Type* type = ParseTypeName(environment.binder, name.substr(0, name.size() - 1));
    if (type != nullptr) return NameOf(*type) + "&";
  }
  const Instance* instance = ToInstance(L, index);
  if (instance == nullptr ||
      !environment.Get<CoreCalls>().Accepts(CoreCall::kElementType, instance->klass)) {
    return NameOf(TypeArgument(environment, L, index));
  }
  Word name;
  environment.Get<CoreCalls>().Call(CoreCall::kToString, instance->reference, name);
  return host::TextOf(&name.object);
}

int ReturnNewVector(Environment& environment, lua_State* L, Type& type) {
  const lua_Integer lower_bound = 0;
  const lua_Integer length = IntegerArgument(environment, L, kSecond);
  PushNewArray(environment, L, type, {&lower_bound, 1}, {&length, 1});
  return 1;
}

int ReturnNewArray(Environment& environment, lua_State* L, Type& type) {
  std::array<std::array<lua_Integer, kMaxArrayRank>, 2> lists{};
  for (const int index : {kSecond, kThird}) {
    if (!lua_istable(L, index) || !IsSequence(environment, L, index) ||
        lua_rawlen(L, index) != type.rank) {
      Fail("argument ", index, ": expected a table of ", type.rank, " integers for ", NameOf(type));
    }
    for (int i = 0; i < type.rank; ++i) {
      lua_rawgeti(L, index, i + 1);
      lists[index - kSecond][i] = IntegerArgument(environment, L, lua_gettop(L));
      lua_pop(L, 1);
    }
  }
  PushNewArray(environment, L, type, {lists[0].data(), type.rank}, {lists[1].data(), type.rank});
  return 1;
}

}  // namespace

int TypeOf(lua_State* L, Environment& environment) {
  Binder& binder = environment.binder;
  Object* type = nullptr;
  environment.host.TypeObject(binder.ClassOf(TypeArgument(environment, L, kFirst)), &type);
  environment.Get<ObjectTable>().PushObject(
      L, &type, TypeView::Of(environment, binder.CoreType("System.Type")));
  return 1;
}

int GetTypeFromName(lua_State* L, Environment& environment) {
  return ReturnType(environment, L,
                    ParseTypeName(environment.binder, StringArgument(environment, L, kFirst)));
}

int MakeGenericType(lua_State* L, Environment& environment) {
  Type& definition = TypeArgument(environment, L, kFirst);
  Type& closed =
      CloseChecked(environment.binder, definition, TypeArguments(environment, L, kSecond));
  return ReturnType(environment, L, &closed);
}

int MakeVectorType(lua_State* L, Environment& environment) {
  return ReturnType(environment, L,
                    &environment.binder.ArrayOf(TypeArgument(environment, L, kFirst), 0));
}

int MakeArrayType(lua_State* L, Environment& environment) {
  return ReturnType(environment, L,
                    &ArrayOfRank(environment, L, IntegerArgument(environment, L, kSecond)));
}

int SpellSignature(lua_State* L, Environment& environment) {
  const auto spell = [&] {
    std::string text = "(";
    for (int i = kFirst; i <= lua_gettop(L); ++i) {
      text += Concat(i == kFirst ? "" : ",", SpellArgument(environment, L, i));
    }
    return text + ")";
  };
  PushOwnedText(L, spell());
  return 1;
}

int NewVectorOfElements(lua_State* L, Environment& environment) {
  return ReturnNewVector(environment, L,
                         environment.binder.ArrayOf(TypeArgument(environment, L, kFirst), 0));
}

int NewVectorOfType(lua_State* L, Environment& environment) {
  return ReturnNewVector(environment, L,
                         TypeArgument(environment, L, kFirst, TypeKind::Vector, "an szarray type"));
}

int NewArrayOfElements(lua_State* L, Environment& environment) {
  if (!lua_istable(L, kThird)) FailAsMismatch(environment, L, kThird, "a table of sizes");
  return ReturnNewArray(
      environment, L, ArrayOfRank(environment, L, static_cast<lua_Integer>(lua_rawlen(L, kThird))));
}

int NewArrayOfType(lua_State* L, Environment& environment) {
  return ReturnNewArray(environment, L,
                        TypeArgument(environment, L, kFirst, TypeKind::Array, "an mdarray type"));
}

}  // namespace zmeta::lua
