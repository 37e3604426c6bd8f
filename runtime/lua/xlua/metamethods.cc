// `a[i]`, and the operators of enums and delegates.
#include <functional>

#include "runtime/binding/core_calls.h"
#include "runtime/lua/calls/overloads.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/arrays.h"
#include "runtime/lua/types/instance_metatable.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/members.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

// An indexer that calls kMember for a string key, and kElement for any other.
template <lua_CFunction kMember, auto kElement>
int ByKey(lua_State* L) {
  if (vm::At(L, kKey).is_string()) return kMember(L);
  return Guard(L, [L] { return kElement(L, ContextOf(L, kElement, kIndexerExtra)); });
}

int GetItem(lua_State* L, Overloads& getters) {
  Method* getter = vm::Count(L) >= kKey ? getters.Choose(L, {kSelf, kKey, 1}) : nullptr;
  return getter ? getter->Call(L, {kSelf, kKey, 1}) : 0;
}

int SetItem(lua_State* L, Overloads& setters) {
  SetCount(L, kValue);
  return setters.Call(L, {kSelf, kKey, 2});
}

// An object of a class that is not public, and shows no indexer, has those of its interfaces.
Overloads* FindIndexers(TypeView& view, bool is_write) {
  Environment& environment = view.environment;
  const auto find = [&](Type& type) {
    return xlua_rules::FindIndexers(environment.binder, type, is_write);
  };
  Candidates methods = find(view.type);
  if (methods.empty() &&
      !xlua_rules::IsBlacklisted(view.type, is_write ? "set_Item" : "get_Item") &&
      (view.type.is(fb::TypeFlags::Internal) || &TypeView::Of(environment, view.type) != &view)) {
    const TypeList sources = XLuaDialect::Of(environment).SourcesOf(view);
    methods = xlua_rules::FindInInterfaces(environment.binder, sources, find);
  }
  return methods.empty() ? nullptr : &environment.arena.New<Overloads>(environment, methods);
}

template <typename Operation>
int CombineFlags(lua_State* L, TypeView& view) {
  const Converter& converter = Converter::Plain(view.environment, view.type);
  uint64_t left = 0;
  uint64_t right = 0;
  uint64_t bits = Operation()(host::Load<uint64_t>(converter.Require(L, 1, &left)),
                              host::Load<uint64_t>(converter.Require(L, 2, &right)));
  converter.Push(L, &bits);
  return 1;
}

// Either operand may be a function, which becomes a delegate of this type.
template <bool kAdds>
int CombineDelegates(lua_State* L, TypeView& view) {
  Environment& environment = view.environment;
  const Converter& converter = Converter::Plain(environment, view.type);
  lua_settop(L, 2);
  for (const int operand : {1, 2}) {
    Word scratch;
    converter.Push(L, converter.Require(L, operand, &scratch));
  }
  const std::string_view key = kAdds ? "Combine(System.Delegate,System.Delegate)"
                                     : "Remove(System.Delegate,System.Delegate)";
  Binder& binder = environment.binder;
  Member* method =
      FindBySignatureKey(binder, binder.CoreType("System.Delegate"), Scope::kStatic, key);
  if (method == nullptr) Fail("System.Delegate.", key, " is not in the plan");
  return Method::Of(environment, *method).Call(L, {0, 3, 2});
}

}  // namespace

void XLuaDialect::PushNewMetatable(lua_State* L, TypeView& view, Form form) {
  ZLuaDialect::PushNewMetatable(L, view, form);
  if (view.type.kind == TypeKind::Vector) {
    Elements* elements = &NewElements(view);
    SetIndex(L, ByKey<IndexInstance, GetElement>, view, elements);
    SetNewIndex(L, ByKey<AssignInstance, SetElement>, view, elements);
  } else if (view.type.kind == TypeKind::Enum) {
    SetClosure<CombineFlags<std::bit_or<>>>(L, "__bor", view);
    SetClosure<CombineFlags<std::bit_and<>>>(L, "__band", view);
  } else if (view.type.kind == TypeKind::Delegate) {
    SetClosure<CombineDelegates<true>>(L, "__add", view);
    SetClosure<CombineDelegates<false>>(L, "__sub", view);
  } else {
    if (Overloads* getters = FindIndexers(view, /*is_write=*/false)) {
      SetIndex(L, ByKey<IndexInstance, GetItem>, view, getters);
    }
    if (Overloads* setters = FindIndexers(view, /*is_write=*/true)) {
      SetNewIndex(L, ByKey<AssignInstance, SetItem>, view, setters);
    }
  }
}

}  // namespace zmeta::lua::xlua
