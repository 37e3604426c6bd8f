// Looking up and wiring a plain member calls none of our allocators.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <lua.hpp>
#include <memory>
#include <string>

#include "runtime/binding/class_relations.h"
#include "runtime/binding/wiring.h"
#include "runtime/host/il2cpp/il2cpp_host.h"
#include "runtime/host/mono/mono_host.h"
#include "schema/model/operators.h"
#include "schema/model/overloads.h"
#include "schema/model/xlua_rules.h"
#include "tests/conformance/script_state.h"
#include "tests/conformance/test_host.h"
#include "tests/runtime/allocation_hooks.h"

namespace zmeta {
namespace {

constexpr std::array kTypeNames = {
    "System.Convert",  "System.DateTime", "System.Decimal",
    "System.Math",     "System.String",   "System.Text.StringBuilder",
    "System.TimeSpan", "System.Version",  "System.Collections.ArrayList"};

bool HookProcessOnce() {
  static const bool kHooked = HookProcess();
  return kHooked;
}

// A pointer has no class, so the host must spell it.
bool IsPlain(Binder& binder, Member& member) {
  if (member.is_open() || member.is_constant() || member.is(fb::MemberFlags::Stripped))
    return false;
  const Signature& signature = binder.SignatureOf(member);
  const auto is_pointer = [](const MarshalledType& part) { return IsPointer(part.type->kind); };
  return !is_pointer(signature.result) &&
         std::none_of(signature.parameters.begin(), signature.parameters.end(), is_pointer);
}

// Uses everything in some types for the first time, with a Binder and plans of its own.
class FirstUses {
 public:
  explicit FirstUses(host::Host& host) : binder_(plans_, host, statistics_) {
    binder_.FindAssembly("mscorlib");  // Opening a plan does allocate.
  }

  Allocations Run() {
    TakeAllocations();
    for (const char* name : kTypeNames) UseType(*binder_.FindType(name));
    UseOverride();
    return TakeAllocations();
  }

  uint64_t members_wired() const { return statistics_.members_wired; }
  int overloads_chosen() const { return overloads_chosen_; }

 private:
  void UseType(Type& type) {
    host::Class* klass = binder_.ClassOf(type);
    EXPECT_EQ(binder_.TypeOf(klass), &type);
    for (Type* source : xlua_rules::MemberSourcesOf(binder_, type)) {
      EXPECT_TRUE(relations_.Fits(klass, *source));
      if (host::Class* base = binder_.FindClass(*source)) binder_.IsAssignable(base, klass);
    }
    for (size_t i = 0; i < kOperators.size(); ++i) FindOperator(binder_, type, i);
    xlua_rules::FindIndexers(binder_, type, /*is_write=*/false);
    EXPECT_EQ(xlua_rules::FindNestedType(binder_, type, "AbsentAndRatherLong"), nullptr);
    EXPECT_EQ(FindBySignatureKey(binder_, type, Scope::kStatic, "ToString(System.Absent)"),
              nullptr);
    UseMethods(ConstructorsOf(binder_, type));
    for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
      type.plan().ForEachGroup(*type.record, scope, [&](const fb::Group& group) {
        if (group.kind() == fb::GroupKind::Methods) {
          return UseMethods(FindMethods(binder_, type, scope, type.plan().string(group.name())));
        }
        const ValueMember value = ValueOf(binder_, type, group);
        for (Member* member : {value.reader, value.writer}) Wire(member);
      });
    }
  }

  void UseMethods(Candidates methods) {
    for (Member* method : methods) Wire(method);
    if (std::any_of(methods.begin(), methods.end(), [](Member* m) { return m->is_open(); })) return;
    Ranker ranker(binder_, DialectName::kZLua);
    const std::array arguments{LuaValue{LuaKind::kInteger, 1}};
    if (ChooseOverload(ranker, methods, arguments).member != nullptr) ++overloads_chosen_;
  }

  void Wire(Member* member) {
    if (member == nullptr || !IsPlain(binder_, *member)) return;
    if (member->is_method()) {
      WireMethod(binder_, *member);
    } else {
      WireField(binder_, *member);
    }
  }

  void UseOverride() {
    Type& object = binder_.CoreType(TypeKind::Object);
    host::Method* method =
        WireMethod(binder_, *FindBySignatureKey(binder_, object, Scope::kInstance, "ToString()"));
    host::Class* klass = binder_.ClassOf(*binder_.FindType("System.Version"));
    host::Object* receiver = nullptr;
    binder_.host().NewObject(klass, &receiver);
    EXPECT_NE(binder_.OverrideOf(method, klass, &receiver).entry, nullptr);
  }

  Statistics statistics_{/*timed=*/false};
  PlanSet plans_{PlanSource::OfFolder(TestPlans(), /*copies=*/false), statistics_};
  Binder binder_;
  ClassRelations relations_{binder_};
  int overloads_chosen_ = 0;
};

TEST(FirstUse, LookingUpAndWiringAllocateNothingOfOurs) {
  if (!HookProcessOnce()) GTEST_SKIP() << "AddressSanitizer owns the allocator";
  StartTestHost();
  const bool is_il2cpp = SettingOf("ZMETA_TEST_HOST") == "il2cpp";
  const auto host = (is_il2cpp ? host::NewIl2CppHost : host::NewMonoHost)(Library::OfProcess());

  // The first time, the runtime allocates as it loads the classes. That also shows that the hooks
  // work. The second time, nothing is new but the Binder.
  EXPECT_GT(FirstUses(*host).Run().by_malloc, 0);
  FirstUses uses(*host);
  const Allocations made = uses.Run();
  std::cout << uses.members_wired() << " members wired: " << made << "\n";
  EXPECT_GT(uses.members_wired(), 300);
  EXPECT_GT(uses.overloads_chosen(), 30);
  EXPECT_EQ(made.by_new, 0);
  // Mono calls malloc each time that it is asked to close a generic class that a signature names.
  if (is_il2cpp) {
    EXPECT_EQ(made.by_malloc, 0);
  }
}

// It counts from a state that has opened the plan, and holds an object and a string already.
Allocations CountFirstUsesOfAScript() {
  ScriptState state;
  lua_State* L = state.lua();
  HookLua(L);
  state.Run(R"(
    local mscorlib = CSharp.mscorlib
    mscorlib["System.Exception"]("a first object and string, and room to convert one"):ToString()
    function use()
      local Version, TimeSpan = mscorlib["System.Version"], mscorlib["System.TimeSpan"]
      local text = mscorlib["System.Text.StringBuilder"]("level ")
      text:Append(Version(1, 2).Minor)
      text.Length = text.Length - 1
      assert(text:ToString() == "level " and mscorlib["System.Math"].Max(1.5, 2) == 2)
      assert((TimeSpan.Zero + TimeSpan(5)).Ticks == 5 and text.Absent == nil)
    end)");
  lua_getglobal(L, "use");
  const uint64_t wired = state.statistics().members_wired;
  TakeAllocations();
  const int status = lua_pcall(L, 0, 0, 0);
  const Allocations made = TakeAllocations();
  EXPECT_EQ(status, LUA_OK) << lua_tostring(L, -1);
  EXPECT_GE(state.statistics().members_wired - wired, 10);
  return made;
}

TEST(FirstUse, AScriptsFirstUsesAllocateOnlyInLuaAndCSharp) {
  if (!HookProcessOnce()) GTEST_SKIP() << "AddressSanitizer owns the allocator";
  StartTestHost();
  CountFirstUsesOfAScript();  // The runtime allocates as it loads the classes.
  const Allocations made = CountFirstUsesOfAScript();
  EXPECT_GT(made.by_lua, 0);
  EXPECT_EQ(made.by_new, 0);
  if (SettingOf("ZMETA_TEST_HOST") == "il2cpp") {
    // Emscripten's setjmp calls malloc, here for the one lua_pcall.
    EXPECT_LE(made.by_malloc, kOnWeb ? 1 : 0);
  }
}

}  // namespace
}  // namespace zmeta
