#include "runtime/lua/calls/closures.h"

#include "runtime/lua/state/guard.h"

namespace zmeta::lua {
namespace {

constexpr int kOriginUpvalue = 2;

template <typename Target>
int CallStatic(lua_State* L, Target& target) {
  return target.Call(L, {0, 1, vm::Count(L)});
}

template <typename Target>
int CallWithReceiver(lua_State* L, Target& target) {
  return target.Call(L, {1, 2, vm::Count(L) - 1});
}

template <typename Target>
void PushCaller(lua_State* L, TypeView& origin, Target& target, bool is_static) {
  lua_pushlightuserdata(L, &target);
  lua_pushlightuserdata(L, &origin);
  lua_pushcclosure(L, is_static ? Entry<CallStatic<Target>> : Entry<CallWithReceiver<Target>>,
                   kOriginUpvalue);
}

template <typename T>
T* UpvalueOf(lua_State* L, int index, int upvalue) {
  lua_getupvalue(L, index, upvalue);
  void* pointer = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return static_cast<T*>(pointer);
}

template <typename Target>
Target* TargetOf(lua_State* L, int index) {
  const lua_CFunction function = lua_tocfunction(L, index);
  const bool matches =
      function == Entry<CallStatic<Target>> || function == Entry<CallWithReceiver<Target>>;
  return matches ? UpvalueOf<Target>(L, index, kContextUpvalue) : nullptr;
}

}  // namespace

void PushMethods(lua_State* L, TypeView& origin, Candidates candidates) {
  Environment& environment = origin.environment;
  const bool is_static = candidates.front()->is(fb::MemberFlags::Static);
  if (candidates.size() == 1) {
    PushCaller(L, origin, Method::Of(environment, *candidates.front()), is_static);
  } else {
    PushCaller(L, origin, environment.arena.New<Overloads>(environment, candidates), is_static);
  }
}

std::optional<MethodClosure> ToMethodClosure(lua_State* L, int index) {
  auto* direct = TargetOf<Method>(L, index);
  auto* dispatcher = TargetOf<Overloads>(L, index);
  if (direct == nullptr && dispatcher == nullptr) return std::nullopt;
  return MethodClosure{UpvalueOf<TypeView>(L, index, kOriginUpvalue), direct, dispatcher};
}

}  // namespace zmeta::lua
