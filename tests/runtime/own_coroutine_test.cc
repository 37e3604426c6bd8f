// A coroutine that the program resumes itself, while nothing runs on the main thread.
#include <gtest/gtest.h>

#include <lua.hpp>

#include "tests/conformance/script_state.h"

namespace zmeta {
namespace {

int IsRunning(lua_State* L) {
  auto* state = static_cast<zmeta_state*>(lua_touserdata(L, lua_upvalueindex(1)));
  lua_pushboolean(L, zmeta_is_running(state));
  return 1;
}

TEST(OwnCoroutineTest, CountsAsRunningAndGetsItsCallbacks) {
  StartTestHost();
  ScriptState state;
  lua_State* L = state.lua();
  lua_pushlightuserdata(L, state.get());
  lua_pushcclosure(L, IsRunning, 1);
  lua_setglobal(L, "is_running");

  lua_State* coroutine = lua_newthread(L);
  ASSERT_EQ(luaL_loadstring(coroutine, R"(
    local Run = CSharp.Fixtures["Delegates.Caller"].Run
    local own, problem = coroutine.running(), {}
    for _ = 1, 2 do
      assert(is_running())
      Run(function() assert(coroutine.running() == own) end)
      assert(select(2, pcall(Run, function() error(problem) end)) == problem)
      coroutine.yield()
    end)"),
            LUA_OK);
  for (const int expected : {LUA_YIELD, LUA_YIELD, LUA_OK}) {
    int result_count = 0;
    ASSERT_EQ(lua_resume(coroutine, nullptr, 0, &result_count), expected)
        << lua_tostring(coroutine, -1);
    EXPECT_EQ(zmeta_is_running(state.get()), 0);
  }
}

}  // namespace
}  // namespace zmeta
