// A state of any other Lua lacks what the patch adds, so it must be refused before it is used.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include <lua.hpp>

#include "runtime/api/zmeta.h"
#include "tests/conformance/test_host.h"

namespace zmeta {
namespace {

TEST(ForeignLua, IsRefusedAndLeftAsItWas) {
  StartTestHost();
  void* stock = dlopen("liblua5.4.so.0", RTLD_NOW | RTLD_LOCAL);
  ASSERT_NE(stock, nullptr) << dlerror();
  lua_State* L = reinterpret_cast<decltype(&luaL_newstate)>(dlsym(stock, "luaL_newstate"))();
  const std::string plans = TestPlans();
  zmeta_options options{};
  options.size = sizeof options;
  options.plan_folder = plans.c_str();
  options.lua = L;

  EXPECT_EQ(zmeta_open(&options), nullptr);
  EXPECT_THAT(zmeta_last_error(), testing::HasSubstr("made by another Lua"));
  EXPECT_EQ(reinterpret_cast<decltype(&lua_gettop)>(dlsym(stock, "lua_gettop"))(L), 0);
  reinterpret_cast<decltype(&lua_close)>(dlsym(stock, "lua_close"))(L);
}

}  // namespace
}  // namespace zmeta
