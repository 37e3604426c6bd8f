// What scripts leave behind in memory. The cases are in retention/, with one script for each
// dialect.
#include <gtest/gtest.h>
#include <malloc.h>

#include <cstdlib>
#include <lua.hpp>
#include <string>

#include "runtime/lua/state/environment.h"
#include "tests/conformance/script_state.h"

#ifdef __SANITIZE_ADDRESS__
extern "C" size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace zmeta {
namespace {

size_t MallocBytes() {
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes();
#elif defined(__EMSCRIPTEN__)
  return mallinfo().uordblks;
#else
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#endif
}

int NativeBytes(lua_State* L) {
  lua_pushinteger(L, static_cast<lua_Integer>(lua::Environment::Find(L)->arena.bytes_used()));
  lua_pushinteger(L, static_cast<lua_Integer>(MallocBytes()));
  return 2;
}

void RunInDialect(const std::string& dialect) {
  StartTestHost();
  setenv("ZMETA_TEST_DIALECT", dialect.c_str(), /*overwrite=*/1);
  ScriptState state;
  lua_register(state.lua(), "native_bytes", NativeBytes);
  state.RunAsTest([&] { state.RunFile("tests/runtime/retention/" + dialect + ".lua"); });
}

TEST(RetentionTest, DefaultDialect) { RunInDialect("zlua"); }
TEST(RetentionTest, XLuaDialect) { RunInDialect("xlua"); }

}  // namespace
}  // namespace zmeta
