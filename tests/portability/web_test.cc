// What is particular to WebAssembly. tests/portability/web builds and runs this.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

#include "platform/mapped_file.h"
#include "platform/stack.h"
#include "runtime/api/zmeta.h"
#include "runtime/host/il2cpp/typed_entry.h"
#include "runtime/lua/state/guard.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

// Test doubles of Boehm's functions, for the tests that have a double of IL2CPP.
extern "C" int GC_get_finalize_on_demand() { return 0; }
extern "C" void GC_set_finalize_on_demand(int /*value*/) {}

namespace zmeta {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// No test before this one may use a thread_local of the library's that has a destructor.
TEST(CApi, MayFailBeforeAnythingElseHas) {
  EXPECT_EQ(zmeta_run(nullptr, "", 0, "chunk"), ZMETA_FAILED);
  EXPECT_STREQ(zmeta_last_error(), "state is NULL");
}

// This file never names longjmp, so these fail with JavaScript exceptions unless a header does.
class LuaErrors : public testing::Test {
 protected:
  ~LuaErrors() override { lua_close(L_); }

  // The script calls the function as `guarded`. Returns its result or its error.
  std::string Run(lua_CFunction function, const char* script) {
    luaL_openlibs(L_);
    lua_register(L_, "guarded", function);
    const bool failed = luaL_dostring(L_, script);
    return std::string(failed ? "error " : "result ") + luaL_tolstring(L_, -1, nullptr);
  }

  static int CallArgument(lua_State* L) {
    return lua::Guard(L, [L] {
      lua::WithErrorPrefix([] { return "prefix"; }, [L] { lua_call(L, 0, 0); });
      return 0;
    });
  }

  lua_State* L_ = luaL_newstate();
};

TEST_F(LuaErrors, PassThroughGuards) {
  EXPECT_EQ(Run(CallArgument, R"(
    guarded(function() guarded(function() error("spilt", 0) end) end)
    return "swallowed")"),
            "error spilt");
}

TEST_F(LuaErrors, AndSoDoesAYield) {
  const auto yield = [](lua_State* L) { return lua::Guard(L, [L] { return lua_yield(L, 1); }); };
  EXPECT_EQ(Run(yield, R"(
    return coroutine.wrap(function() guarded("yielded") return "swallowed" end)())"),
            "result yielded");
}

TEST_F(LuaErrors, AreMadeOfExceptionsManyTimesOver) {
  const auto fail = [](lua_State* L) { return lua::Guard(L, []() -> int { Fail("refused"); }); };
  EXPECT_EQ(Run(fail, "for _ = 1, 20000 do assert(not pcall(guarded)) end guarded()"),
            "error zlua: refused");
}

// Each level takes that much of linear memory, and some hundreds of bytes of the engine's stack.
template <size_t kSize>
int RecurseWhileThereIsRoom() {
  volatile char frame[kSize] = {1};
  if (!StackHasRoom()) return 0;
  const auto deeper = [] { return RecurseWhileThereIsRoom<kSize>(); };
  return lua::WithErrorPrefix([] { return ""; }, deeper) + frame[0];
}

// The second would be let through if the first one's depth were trusted.
TEST(Stack, RunsOutOfRoomBeforeEitherStackOverflows) {
  EXPECT_GT(RecurseWhileThereIsRoom<16384>(), 100);
  EXPECT_GT(RecurseWhileThereIsRoom<1>(), 1000);
  EXPECT_TRUE(StackHasRoom());
}

TEST(Files, AreCopiedFromAnyByte) {
  std::ofstream("plän") << "start middle end";
  const MappedFile file("plän", {.offset = 6, .length = 6});
  EXPECT_EQ(std::string(file.bytes().begin(), file.bytes().end()), "middle");
  EXPECT_THROW(MappedFile("plän", {.offset = 6, .length = 11}), std::system_error);
  EXPECT_THAT([] { const MappedFile absent("ábsent"); },
              ThrowsMessage<std::system_error>(HasSubstr("ábsent")));
}

}  // namespace

namespace host::il2cpp {
namespace {

const ValueShape kAddress = ValueShape::Integer(4);
const ValueShape kDouble = ValueShape::Floating(8);

Code EntryFor(const ValueShape& result, std::vector<ValueShape> arguments) {
  arguments.push_back(kAddress);
  return TypedEntryFor(LayOutCall(Abi::kWasm32, result, arguments));
}

TEST(AssembledEntries, MayCallOneAnother) {
  using Entry = double (*)(double, const TypedMethod*);
  static const TypedMethod kSum{
      {},
      LayOutCall(Abi::kWasm32, kDouble, std::vector{kDouble, kAddress}),
      [](void** n, void* sum) {
        const auto entry = reinterpret_cast<Entry>(TypedEntryFor(kSum.layout));
        const double rest = Load<double>(n[0]) > 1 ? entry(Load<double>(n[0]) - 1, &kSum) : 0;
        Store(sum, rest + Load<double>(n[0]));
      }};
  EXPECT_EQ(reinterpret_cast<Entry>(TypedEntryFor(kSum.layout))(4, &kSum), 10);
}

TEST(AssembledEntries, AreNotNeededForIntegersAndStructs) {
  ValueShape vector = ValueShape::Struct(8, 4);
  for (const uint32_t offset : {0, 4}) vector.AddScalar(offset, ValueShape::Floating(4));
  EM_ASM({
    globalThis.allowed = WebAssembly.Module;
    WebAssembly.Module = function() { throw "as a host that forbids compiling would"; };
  });
  EXPECT_NE(EntryFor(vector, {kAddress, vector, vector, vector, vector, kAddress, kAddress}),
            nullptr);
  const auto assemble = [] { return EntryFor(kDouble, {kAddress, kDouble, kAddress, kDouble}); };
  EXPECT_THAT(assemble, ThrowsMessage<std::runtime_error>(HasSubstr("forbids compiling")));
  EM_ASM(WebAssembly.Module = globalThis.allowed);
  EXPECT_NE(assemble(), nullptr);
}

// It uses up the places, so it must be the program's last test.
TEST(AssembledEntries, TakeAnyCountOfParametersUntilThePlacesRunOut) {
  const auto with_doubles = [](size_t count) { return EntryFor({}, std::vector(count, kDouble)); };
  const Code longest = with_doubles(257);
  ASSERT_NE(longest, nullptr);
  size_t count = 1;
  const auto use_up = [&] {
    for (; count < 257; ++count) with_doubles(count);
  };
  EXPECT_THAT(use_up, ThrowsMessage<std::runtime_error>(HasSubstr("only 256")));
  EXPECT_GT(count, 200U);
  EXPECT_EQ(with_doubles(257), longest);
}

}  // namespace
}  // namespace host::il2cpp
}  // namespace zmeta

#endif
