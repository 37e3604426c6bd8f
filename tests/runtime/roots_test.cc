// Unity unloads the assets that its walk from static fields does not reach. The objects that are
// counted here stand for such assets.
#include <gtest/gtest.h>

#include <cstdlib>
#include <lua.hpp>
#include <memory>
#include <string>

#include "platform/library.h"
#include "runtime/host/il2cpp/il2cpp_host.h"
#include "runtime/host/mono/mono_host.h"
#include "tests/conformance/find_function.h"
#include "tests/conformance/script_state.h"

namespace zmeta {
namespace {

using host::Object;

constexpr char kPrelude[] = R"(
  Fixtures = CSharp.Fixtures
  function asset() return CSharp.mscorlib["System.Version"](1, 2) end)";

bool IsIl2Cpp() { return host::HasIl2Cpp(Library::OfProcess()); }

// Calls a function of the runtime.
template <typename Result = void, typename... Arguments>
Result Call(const std::string& name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(FindFunction(name))(arguments...);
}

// The walk behind Resources.UnloadUnusedAssets, called as the engine calls it.
int WalkAsUnityDoes(host::Host& /*host*/, host::Class* klass) {
  const std::string walk = IsIl2Cpp() ? "il2cpp_unity_liveness_" : "mono_unity_liveness_";
  const std::string world = IsIl2Cpp() ? "il2cpp_" : "mono_unity_";
  const auto found = +[](Object** /*objects*/, int count, int* total) { *total += count; };
  // Mono passes the size as an int, and IL2CPP as a size_t.
  const auto resize = +[](void* block, uint32_t size, int* /*total*/) -> void* {
    if (size != 0) return std::realloc(block, size);
    std::free(block);
    return nullptr;
  };
  int total = 0;
  void* state = Call<void*>(walk + "allocate_struct", klass, 0, found, &total, resize);
  Call(world + "stop_gc_world");
  Call(walk + "calculation_from_statics", state);
  Call(walk + "finalize", state);
  Call(world + "start_gc_world");
  Call(walk + "free_struct", state);
  return total;
}

int CountUnder(host::Host& host, host::Class* klass, host::Handle handle) {
  Object* object = nullptr;
  host::Class* own = host.Identify(handle, &object).klass;
  if (own != host.ArrayClass(host.FindCoreClass("System", "Object"), 0)) return own == klass;
  int count = 0;
  for (uint32_t i = 0; i < host::ArrayLength(object); ++i) {
    count += CountUnder(host, klass, reinterpret_cast<Object**>(host::ArrayElements(object)) + i);
  }
  host::KeepPinned(object);
  return count;
}

// A test double of that walk, which follows only arrays and only from zmeta's own field. It checks
// the list on any runtime, and proves nothing about what Unity sees.
int WalkAsDouble(host::Host& host, host::Class* klass) {
  Object* first = nullptr;
  host.ReadStatic(host.FindRootsField(), &first);
  return CountUnder(host, klass, &first);
}

struct Walk {
  const char* name;
  int (*count)(host::Host& host, host::Class* klass);
};

class RootsTest : public testing::TestWithParam<Walk> {
 protected:
  void SetUp() override {
    StartTestHost();
    const Library process = Library::OfProcess();
    if (GetParam().count == WalkAsUnityDoes && !IsIl2Cpp() &&
        process.Find("mono_unity_liveness_allocate_struct") == nullptr) {
      GTEST_SKIP() << "only Unity's runtimes have its liveness walk";
    }
    host_ = IsIl2Cpp() ? host::NewIl2CppHost(process) : host::NewMonoHost(process);
    Open()->Run("asset()");  // Any that the class library keeps for itself exist after this.
    others_ = Reached();
  }

  static std::unique_ptr<ScriptState> Open() {
    auto state = std::make_unique<ScriptState>();
    state->Run(kPrelude);
    return state;
  }

  int Reached() {
    return GetParam().count(*host_, host_->FindCoreClass("System", "Version")) - others_;
  }

 private:
  std::unique_ptr<host::Host> host_;
  int others_ = 0;
};

TEST_P(RootsTest, ReachesWhatOnlyLuaHoldsUntilTheStateCloses) {
  auto state = Open();
  state->Run("held = asset()");
  EXPECT_EQ(Reached(), 1);
  state.reset();
  EXPECT_EQ(Reached(), 0);
}

TEST_P(RootsTest, DoesNotReachWhatLuaHasDropped) {
  const auto state = Open();
  state->Run("held = {} for i = 1, 5000 do held[i] = asset() end");
  EXPECT_EQ(Reached(), 5000);
  state->Run("held = held[4000] collectgarbage()");
  EXPECT_EQ(Reached(), 1);
}

TEST_P(RootsTest, StatesCloseInAnyOrder) {
  auto oldest = Open();
  auto middle = Open();
  auto newest = Open();
  // Their arrays take turns in the list.
  for (int round = 0; round < 3; ++round) {
    for (ScriptState* state : {oldest.get(), middle.get(), newest.get()}) {
      state->Run("held = {held} for i = 2, 1001 do held[i] = asset() end");
    }
  }
  EXPECT_EQ(Reached(), 9000);
  middle.reset();
  EXPECT_EQ(Reached(), 6000);
  newest.reset();
  EXPECT_EQ(Reached(), 3000);
  oldest.reset();
  EXPECT_EQ(Reached(), 0);
}

INSTANTIATE_TEST_SUITE_P(Walks, RootsTest,
                         testing::Values(Walk{"Unity", WalkAsUnityDoes},
                                         Walk{"Double", WalkAsDouble}),
                         [](const auto& test) { return test.param.name; });

// The double does not look into structs.
using UnityRootsTest = RootsTest;

TEST_P(UnityRootsTest, ReachesIntoAStruct) {
  const auto state = Open();
  state->Run(R"(held = Fixtures["Structs.Labelled"]._default()
                held.payload = asset()
                collectgarbage())");
  EXPECT_EQ(Reached(), 1);
}

TEST_P(UnityRootsTest, ReachesWhatAnOpaqueHandleHoldsUntilItCloses) {
  const auto state = Open();
  // ScriptState::Run would tick, and that closes the handle.
  ASSERT_EQ(luaL_dostring(state->lua(), R"(Fixtures["Lifetime.Assets"].LoadOpaque())"), LUA_OK);
  EXPECT_EQ(Reached(), 1);
  state->Run("");
  EXPECT_EQ(Reached(), 0);
}

INSTANTIATE_TEST_SUITE_P(Walks, UnityRootsTest, testing::Values(Walk{"Unity", WalkAsUnityDoes}),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace zmeta
