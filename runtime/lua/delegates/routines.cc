// An enumerator is a ZLua.Routine, which calls a closure of StepRoutine through a delegate. It is
// also a holder of that closure, so that its id leads back to it. A coroutine counts as a routine
// only from its first step, since the call that it was converted for may yet be refused.
#include "runtime/lua/delegates/routines.h"

#include "runtime/lua/delegates/await.h"
#include "runtime/lua/delegates/class_converters.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/delegates/holders.h"
#include "runtime/lua/delegates/resuming.h"
#include "runtime/lua/values/object_converter.h"

namespace zmeta::lua {
namespace {

struct RoutineIds {
  Anchor table;  // The id of each coroutine's latest enumerator. Its keys are weak.
};

// Resumes the coroutine once. Returns what it yields, or else its own argument, which marks the
// end. One that awaits yields nothing until that is over, and Unity takes null for "next frame".
[[gnu::cold]] int StepRoutine(lua_State* L, Environment& environment) {
  enum : int { kEnd = 1, kYielded };
  constexpr int kCoroutineUpvalue = kContextUpvalue + 1;
  lua_State* coroutine = lua_tothread(L, lua_upvalueindex(kCoroutineUpvalue));
  lua_settop(L, kEnd);
  if (const int status = lua_status(coroutine); status != LUA_YIELD) {
    lua_Debug frame;
    if (status == LUA_OK && lua_getstack(coroutine, 0, &frame) != 0) {
      Fail("MoveNext cannot resume a coroutine that is running. Yield before you start it");
    }
    if (status != LUA_OK || lua_gettop(coroutine) == 0) return 1;
  }
  MarkAsRoutine(environment, L, lua_upvalueindex(kCoroutineUpvalue));
  SpendOnTurn(environment, L);
  int count = 0;
  const int status = lua_resume(coroutine, L, 0, &count);
  if (status == LUA_OK) return lua_settop(coroutine, 0), 1;
  if (status != LUA_YIELD) {
    lua_xmove(coroutine, L, 1);
    if (lua_type(L, kYielded) == LUA_TSTRING) {
      luaL_traceback(L, coroutine, lua_tostring(L, kYielded), 0);
    }
    // Nobody else will close its <close> variables.
    lua_closethread(coroutine, L);
    lua_settop(coroutine, 0);
    return lua_error(L);
  }
  if (count == 0) return 0;
  lua_pop(coroutine, count - 1);
  lua_xmove(coroutine, L, 1);
  if (lua_isthread(L, kYielded)) PushRoutine(environment, L, kYielded);
  return 1;
}

}  // namespace

[[gnu::cold]] void PushRoutine(Environment& environment, lua_State* L, int index) {
  host::Host& host = environment.host;
  auto& held = environment.Get<HeldValues>();
  ReserveStack(L, LUA_MINSTACK);
  const int top = vm::Count(L);
  const int ids = top + 1;
  const int step = top + 3;
  environment.Get<RoutineIds>().table.PushOnce(L, [&] {
    lua_createtable(L, 0, 1);
    PushRoutines(environment, L);
    lua_getmetatable(L, -1);
    lua_setmetatable(L, ids);
    vm::Pop(L);
  });
  lua_pushvalue(L, index);
  lua_rawget(L, ids);
  auto id = static_cast<HeldTable::Id>(lua_tointeger(L, -1));
  Object* routine = nullptr;
  if (held.table().Holds(id)) held.table().ReadHolder(HeldTable::IndexOf(id), &routine);
  if (routine == nullptr) {
    host::Class* klass = RequireOwnClass(host, "Routine");
    lua_pushvalue(L, index);
    PushClosure<StepRoutine>(L, environment, 1);
    const Converter& converter =
        ConverterOfClass(environment, RequireZLuaField(host, klass, "step").type.klass);
    host.NewObject(klass, &routine);
    Object* scratch = nullptr;
    converter.Store(&host::Holder::Of(routine).delegate, converter.Require(L, step, &scratch));
    host::Holder::Of(routine).id = id = held.Hold(L, vm::At(L, step), &routine);
    lua_pushvalue(L, index);
    lua_pushinteger(L, static_cast<lua_Integer>(id));
    lua_rawset(L, ids);
  }
  lua_settop(L, top);
  ObjectsConverter(environment).Push(L, &routine);
}

}  // namespace zmeta::lua
