#include "runtime/lua/calls/closures.h"

#include "runtime/lua/state/guard.h"
#include "runtime/lua/vm/frames.h"

namespace zmeta::lua {
namespace {

constexpr int kOriginUpvalue = 2;

template <bool kIsStatic>
int CallMethod(lua_State* L, Method& method) {
  if (method.quick_function() != nullptr) vm::ReplaceRunningFunction(L, method.quick_function());
  return method.Call(L, ClosureArguments(L, kIsStatic));
}

template <bool kIsStatic>
[[gnu::always_inline]] inline int CallOverloads(lua_State* L, Overloads& overloads) {
  return overloads.Call(L, ClosureArguments(L, kIsStatic));
}

struct ExtendedMethods {
  MethodClosure closure;
  Overloads all;
};

int CallExtended(lua_State* L, ExtendedMethods& methods) {
  const Arguments own = ClosureArguments(L, /*is_static=*/false);
  const Arguments all = ClosureArguments(L, /*is_static=*/true);
  if (Method* method = own.count >= 0 ? methods.all.Choose(L, all) : nullptr) {
    return method->Call(L, method->member().is(fb::MemberFlags::Static) ? all : own);
  }
  // Under xLua, a method that has no overloads takes more than fits.
  const bool is_xlua = methods.closure.origin->environment.dialect->name() == DialectName::kXLua;
  if (is_xlua && methods.closure.direct != nullptr) return methods.closure.direct->Call(L, own);
  methods.all.FailAsUnmatched(L, own);
}

template <typename T>
T* UpvalueOf(lua_State* L, int index, int upvalue) {
  lua_getupvalue(L, index, upvalue);
  void* pointer = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return static_cast<T*>(pointer);
}

}  // namespace

void PushMethods(lua_State* L, TypeView& origin, Candidates candidates) {
  Environment& environment = origin.environment;
  const bool is_static = candidates.front()->is(fb::MemberFlags::Static);
  lua_CFunction function = nullptr;
  if (candidates.size() == 1) {
    vm::PushPointer(L, &Method::Of(environment, *candidates.front()));
    function = is_static ? Entry<CallMethod<true>> : Entry<CallMethod<false>>;
  } else {
    vm::PushPointer(L, &Overloads::Of(environment, candidates));
    function = is_static ? Entry<CallOverloads<true>> : Entry<CallOverloads<false>>;
  }
  vm::PushPointer(L, &origin);
  lua_pushcclosure(L, function, kOriginUpvalue);
}

void PushMethodsThenExtensions(lua_State* L, const MethodClosure& members, Candidates extensions) {
  Environment& environment = members.origin->environment;
  PushClosure<CallExtended>(L,
                            environment.arena.New<ExtendedMethods>(
                                members, Overloads(environment, members.candidates(), extensions)));
}

std::optional<MethodClosure> ToMethodClosure(lua_State* L, int index) {
  const lua_CFunction function = lua_tocfunction(L, index);
  if (function == Entry<CallExtended>) {
    return UpvalueOf<ExtendedMethods>(L, index, kContextUpvalue)->closure;
  }
  MethodClosure closure{};
  if (function == Entry<CallOverloads<true>> || function == Entry<CallOverloads<false>>) {
    closure.dispatcher = UpvalueOf<Overloads>(L, index, kContextUpvalue);
  } else if (function == Entry<CallMethod<true>> || function == Entry<CallMethod<false>> ||
             Method::IsQuickFunction(function)) {
    closure.direct = UpvalueOf<Method>(L, index, kContextUpvalue);
  } else {
    return std::nullopt;
  }
  closure.origin = UpvalueOf<TypeView>(L, index, kOriginUpvalue);
  return closure;
}

}  // namespace zmeta::lua
