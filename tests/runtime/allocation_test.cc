// The allocation contract, on Mono.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <lua.hpp>
#include <string>

#include "runtime/binding/binder.h"
#include "runtime/host/mono/mono_host.h"
#include "runtime/lua/state/environment.h"
#include "tests/conformance/script_state.h"
#include "tests/runtime/allocation_hooks.h"

namespace zmeta {
namespace {

constexpr Allocations kNone{};
constexpr uint64_t kTimes = 1000;

constexpr char kLocals[] = R"(
  local Unit, Side, Point = CSharp.Warm['Warm.Unit'], CSharp.Warm['Warm.Side'], CSharp.Warm['Warm.Point']
  local unit, other, hero, point = Unit(), Unit(), Unit.MakeHero(), Point(1, 2)
  local armed = unit:AsArmed()
  unit.Friend, unit.Target = other, other
  local numbers = { 1, 2, 3 }
  keep = { unit, other }
)";

class AllocationTest : public testing::Test {
 protected:
  void SetUp() override {
    static const bool kHooked = HookProcess();
    if (!kHooked) GTEST_SKIP() << "AddressSanitizer owns the allocator";
    StartTestHost();
  }

  // What `times` runs of a statement allocate once it has run twice.
  static Allocations WhenWarm(const std::string& statement, uint64_t times = kTimes) {
    ScriptState state;
    lua_State* L = state.lua();
    HookLua(L);
    // A collection would shrink Lua's stack, which then grows again.
    state.Run(std::string("collectgarbage('stop')") + kLocals +
              "function repeated(times) for i = 1, times do " + statement + " end end repeated(2)");
    lua_getglobal(L, "repeated");
    lua_pushinteger(L, static_cast<lua_Integer>(times));
    TakeAllocations();
    const int status = lua_pcall(L, 1, 0, 0);
    const Allocations made = TakeAllocations();
    EXPECT_EQ(status, LUA_OK) << lua_tostring(L, -1);
    return made;
  }

  static void ExpectEach(std::initializer_list<const char*> statements, const Allocations& want) {
    for (const char* statement : statements) EXPECT_EQ(WhenWarm(statement), want) << statement;
  }

  // With a plan that is newly mapped, so that its checksums are verified on the way.
  static Allocations BindCoreLibrary() {
    Statistics statistics(/*timed=*/false);
    const auto host = host::NewMonoHost(Library::OfProcess());
    PlanSet plans(PlanSource::OfFolder(TestPlans(), /*copies=*/false), statistics);
    Binder binder(plans, *host, statistics);
    Assembly& core = *binder.FindAssembly("mscorlib");
    uint32_t bound = 0;
    uint32_t without_class = 0;
    TakeAllocations();
    for (uint32_t i = 0; i < core.plan().type_count(); ++i) {
      if (Has(core.plan().type(i), fb::TypeFlags::Forwarded)) continue;
      ++bound;
      if (binder.FindClass(binder.EnsureBinding(core, i)) == nullptr) ++without_class;
    }
    const Allocations made = TakeAllocations();
    EXPECT_GT(bound, 1500);
    EXPECT_EQ(binder.type_count(), bound);
    EXPECT_EQ(without_class, 0);
    std::cout << bound << " types bound: " << made << "\n";
    return made;
  }
};

TEST_F(AllocationTest, EnsureBindingAllocatesNothingOfOurs) {
  // The first time, Mono loads the classes with malloc. The second shows that all of it was Mono's.
  Allocations first = BindCoreLibrary();
  RecordProperty("mallocs_by_mono", std::to_string(first.by_malloc));
  first.by_malloc = 0;
  EXPECT_EQ(first, kNone);
  EXPECT_EQ(BindCoreLibrary(), kNone);
}

TEST_F(AllocationTest, TheHooksSeeEachHeap) {
  EXPECT_EQ(WhenWarm("local t = {}"), Allocations{.by_lua = kTimes});
  EXPECT_EQ(WhenWarm("Unit.Allocate()").managed, kTimes);
  EXPECT_GE(WhenWarm("io.open('/dev/null'):close()").by_malloc, kTimes);
  TakeAllocations();
  void* volatile block = ::operator new(1);
  ::operator delete(block);
  EXPECT_EQ(TakeAllocations(), Allocations{.by_new = 1});
}

TEST_F(AllocationTest, StaticCalls) {
  ExpectEach({"assert(Unit.Add(i, 1) == i + 1)", "Unit.Mix(1, 2, 3.5, 4.5, true, 65, 7, 1)",
              "assert(select(2, Unit.Halve(8)) == 4)", "assert(Unit.Length(point) == 1)"},
             kNone);
}

TEST_F(AllocationTest, InstanceCalls) {
  ExpectEach({"unit:Heal(2)", "unit:Heal()", "assert(point:Sum() == 3)"}, kNone);
}

TEST_F(AllocationTest, VirtualAndInterfaceCalls) {
  ExpectEach({"assert(hero:Rank() == 2)", "assert(unit:Rank() + hero:Rank() == 3)",
              "assert(armed:Damage() == 2)"},
             kNone);
}

TEST_F(AllocationTest, OverloadedCalls) {
  ExpectEach({"assert(Unit.Pick(1000 + i) == 1)", "assert(Unit.Pick(hero) == 3)",
              "assert(Unit.Pick(1) + Unit.Pick(0.5) + Unit.Pick(unit) + Unit.Pick(nil) == 9)"},
             kNone);
}

TEST_F(AllocationTest, Fields) {
  ExpectEach(
      {"unit.Health = unit.Health + 1", "Unit.Count = Unit.Count + Unit.Limit", "point.X = point.Y",
       "unit.Position = point", "Unit.CountOfThread = Unit.CountOfThread + 1"},
      kNone);
}

TEST_F(AllocationTest, Properties) {
  ExpectEach({"unit.Speed = unit.Speed + 1", "Unit.Gravity = Unit.Gravity + 1"}, kNone);
}

TEST_F(AllocationTest, AShortStringThatWasPassedBefore) {
  ExpectEach({"unit.Name = '生命值'", "unit.Name = 'run' assert(unit.Name == 'run')"}, kNone);
  EXPECT_EQ(WhenWarm("unit.Name = 'a string that is too long for Lua to keep one copy'").managed,
            kTimes);
}

TEST_F(AllocationTest, ATableOrParamsIsOneArray) {
  ExpectEach({"Unit.Sum(numbers)", "Unit.Sum(1, 2, 3)", "Unit.Sum(1)"}, {.managed = kTimes});
}

TEST_F(AllocationTest, NullablesAndCallbacks) {
  ExpectEach(
      {"assert(Unit.Same(i) == i and Unit.Same(nil) == nil)", "assert(Unit.Apply(math.abs) == 1)"},
      kNone);
}

TEST_F(AllocationTest, EnumValues) {
  ExpectEach({"assert(Unit.Flip(Side.Left) == Side.Right)", "unit.Side = 1 - unit.Side"}, kNone);
}

TEST_F(AllocationTest, ObjectsAlreadySeen) {
  ExpectEach({"assert(rawequal(unit:Self(), unit))", "assert(rawequal(unit:AsArmed(), armed))",
              "unit.Friend = unit.Target", "unit.Target = unit.Friend"},
             kNone);
}

TEST_F(AllocationTest, AStructResultIsOneLuaAllocation) {
  ExpectEach({"local p = unit:Where()", "local p = unit.Position", "local p = Point(1, 2)",
              "local p = point + point"},
             {.by_lua = kTimes});
}

TEST_F(AllocationTest, WiringThatFailsAgainTakesNoMoreOfTheArena) {
  ScriptState state;
  const Arena& arena = lua::Environment::Find(state.lua())->arena;
  const std::string call = "assert(not pcall(CSharp.Warm['Warm.Broken'].Take, 1))";
  state.Run(call);
  const size_t used = arena.bytes_used();
  state.Run(call);
  EXPECT_EQ(arena.bytes_used(), used);
}

TEST_F(AllocationTest, AnAbsentMemberGrowsNothing) {
  for (const std::string owner : {"unit", "point", "Unit", "CSharp.Warm"}) {
    EXPECT_EQ(WhenWarm("assert(" + owner + ".Absent == nil)", 100'000), kNone) << owner;
  }
}

}  // namespace
}  // namespace zmeta
