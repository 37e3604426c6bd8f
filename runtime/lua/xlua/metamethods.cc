// `a[i]`, and the operators of enums and delegates.
#include <functional>

#include "runtime/binding/members.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/instance_metatable.h"
#include "runtime/lua/overloads.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua::xlua {
namespace {

constexpr int kSelf = 1;
constexpr int kKey = 2;
constexpr int kValue = 3;

// A string names a member, and any other key is for kElement.
template <lua_CFunction kMember, auto kElement>
int ByKey(lua_State* L) {
  if (lua_type(L, kKey) == LUA_TSTRING) return kMember(L);
  return Guard(L, [L] { return kElement(L, ContextOf(L, kElement, kIndexerExtra)); });
}

int GetItem(lua_State* L, Overloads& getters) {
  Method* getter = lua_gettop(L) >= kKey ? getters.Choose(L, {kSelf, kKey, 1}) : nullptr;
  return getter ? getter->Call(L, {kSelf, kKey, 1}) : 0;
}

int SetItem(lua_State* L, Overloads& setters) {
  lua_settop(L, kValue);
  return setters.Call(L, {kSelf, kKey, 2});
}

// The indexers with one key that is no string or object, of the first source that has any.
Overloads* FindIndexers(Facade& facade, std::string_view name, size_t parameter_count) {
  Environment& environment = facade.environment;
  const bool is_private = facade.type.companion != &facade;
  TypeBinding* own = &facade.type;
  for (TypeBinding* source :
       is_private ? TypeList(XLuaDialect::Of(environment).SourcesOf(facade)) : TypeList(&own, 1)) {
    std::vector<MemberBinding*> methods =
        FindMethods(environment.binder, *source, Scope::kInstance, name);
    std::erase_if(methods, [&](MemberBinding* method) {
      if (method->is_open() || method->record->parameter_count() != parameter_count) return true;
      const TypeKind key = environment.binder.SignatureOf(*method).parameters.front().type->kind;
      return key == TypeKind::String || key == TypeKind::Object;
    });
    if (!methods.empty())
      return &environment.arena.New<Overloads>(environment, environment.arena.Copy(methods));
  }
  return nullptr;
}

template <typename Operation>
int CombineFlags(lua_State* L, Facade& facade) {
  const Converter& converter = Converter::Plain(facade.environment, facade.type);
  uint64_t left = 0;
  uint64_t right = 0;
  uint64_t bits = Operation()(host::Load<uint64_t>(converter.Require(L, 1, &left)),
                              host::Load<uint64_t>(converter.Require(L, 2, &right)));
  converter.Push(L, &bits);
  return 1;
}

// Either operand may be a function, which becomes a delegate of this type.
template <bool kAdds>
int CombineDelegates(lua_State* L, Facade& facade) {
  Environment& environment = facade.environment;
  const Converter& converter = Converter::Plain(environment, facade.type);
  lua_settop(L, 2);
  for (const int operand : {1, 2}) {
    Word scratch;
    converter.Push(L, converter.Require(L, operand, &scratch));
  }
  const std::string_view key = kAdds ? "Combine(System.Delegate,System.Delegate)"
                                     : "Remove(System.Delegate,System.Delegate)";
  Binder& binder = environment.binder;
  MemberBinding* method =
      FindBySignatureKey(binder, binder.CoreType("System.Delegate"), Scope::kStatic, key);
  if (method == nullptr) Fail("System.Delegate.", key, " is not in the plan");
  return Method::Of(environment, *method).Call(L, {0, 3, 2});
}

}  // namespace

void XLuaDialect::FinishMetatable(lua_State* L, Facade& facade) {
  if (facade.type.kind == TypeKind::Vector) {
    Elements* elements = &NewElements(facade);
    SetIndexer(L, "__index", ByKey<IndexInstance, GetElement>, facade, elements);
    SetIndexer(L, "__newindex", ByKey<AssignInstance, SetElement>, facade, elements);
  } else if (facade.type.kind == TypeKind::Enum) {
    SetClosure<CombineFlags<std::bit_or<>>>(L, "__bor", facade);
    SetClosure<CombineFlags<std::bit_and<>>>(L, "__band", facade);
  } else if (facade.type.kind == TypeKind::Delegate) {
    SetClosure<CombineDelegates<true>>(L, "__add", facade);
    SetClosure<CombineDelegates<false>>(L, "__sub", facade);
  } else {
    if (Overloads* getters = FindIndexers(facade, "get_Item", 1)) {
      SetIndexer(L, "__index", ByKey<IndexInstance, GetItem>, facade, getters);
    }
    if (Overloads* setters = FindIndexers(facade, "set_Item", 2)) {
      SetIndexer(L, "__newindex", ByKey<AssignInstance, SetItem>, facade, setters);
    }
  }
}

}  // namespace zmeta::lua::xlua
