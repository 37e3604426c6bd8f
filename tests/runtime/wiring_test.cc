// Wires every planned method of a real IL2CPP build. The plans are those of its stripped DLLs, so
// their tokens are the build's own, and wiring on IL2CPP never reads a token.
#include "runtime/binding/wiring.h"

#include <gtest/gtest.h>

#include <cstring>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "runtime/host/il2cpp/il2cpp_host.h"
#include "schema/model/relations.h"
#include "tests/conformance/find_function.h"
#include "tests/conformance/test_host.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;

struct Tally {
  int wired = 0;
  int guessed = 0;  // Of those, how many the ordinal led to.
  int open_generic = 0;
};

uint32_t TokenOf(host::Method* method) {
  static const auto kGetToken =
      reinterpret_cast<uint32_t (*)(host::Method*)>(FindFunction("il2cpp_method_get_token"));
  return kGetToken(method);
}

// A generic definition closed over a class for each parameter, or left open if they do not suit it.
Type& CloseIfPossible(Binder& binder, Type& type, TypeKind second) {
  if (!type.is_open()) return type;
  std::vector<Type*> arguments(type.record->generic_parameters().count(), &binder.CoreType(second));
  arguments.front() = &binder.CoreType(TypeKind::String);
  try {
    Type& closed = CloseChecked(binder, type, arguments);
    binder.ClassOf(closed);
    return closed;
  } catch (const std::runtime_error&) {
    return type;
  }
}

void Wire(Binder& binder, const Member& member, Tally& tally) {
  if (member.owner->is_open() || member.is_open()) {
    ++tally.open_generic;
    return;
  }
  try {
    host::Method* method = WireMethod(binder, member);
    const fb::Member& record = *member.record;
    EXPECT_EQ(TokenOf(method), record.token()) << NameOf(member);
    ++tally.wired;
    if (method == binder.host().GuessMethod(binder.ClassOf(*member.owner), 0, record.ordinal())) {
      ++tally.guessed;
    }
  } catch (const std::runtime_error& error) {
    ADD_FAILURE() << error.what();
  }
}

Tally WireAll(const fs::path& folder, const std::string& name) {
  Statistics statistics(/*timed=*/false);
  const auto host = host::NewIl2CppHost(Library::OfProcess());
  PlanSet plans(PlanSource::OfFolder(folder, /*copies=*/false), statistics);
  Binder binder(plans, *host, statistics);
  Assembly& assembly = *binder.FindAssembly(name);
  const Plan& plan = assembly.plan();
  Tally tally;
  for (uint32_t index = 0; index < plan.type_count(); ++index) {
    const fb::Type& type = plan.type(index);
    if (Has(type, fb::TypeFlags::Forwarded)) continue;
    for (uint32_t position = 0; position < type.members().count(); ++position) {
      const fb::Member& record = plan.member(plan.member_index(type, position));
      if (record.kind() < fb::MemberKind::Method) continue;
      // Equal type arguments make overloads alike, and unequal ones let wiring compare classes.
      const TypeKind second = position % 2 == 0 ? TypeKind::String : TypeKind::Object;
      Wire(binder,
           {&CloseIfPossible(binder, binder.EnsureBinding(assembly, index), second), &record},
           tally);
    }
  }
  std::cout << name << ": " << tally.wired << " methods wired, " << tally.guessed
            << " by their ordinal; " << tally.open_generic << " open generics left aside\n";
  EXPECT_GT(tally.wired, 100);
  return tally;
}

// Points each at a neighbour, which is often an overload of the same name.
void SpoilOrdinals(const fs::path& file) {
  constexpr size_t kOrdinalOffset = 12;
  const std::vector<uint8_t> original = ReadBytes(file);
  std::vector<uint8_t> edited = original;
  const Plan plan(file, original);
  for (uint32_t i = 0; i < plan.member_count(); ++i) {
    const fb::Member& member = plan.member(i);
    const uint32_t wrong = member.ordinal() ^ 1;
    const size_t start = reinterpret_cast<const uint8_t*>(&member) - original.data();
    std::memcpy(&edited[start + kOrdinalOffset], &wrong, sizeof wrong);
  }
  WriteBytes(file, Reseal(edited));
}

class WiringTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    StartTestHost();
    if (!fs::exists(fs::path(TestPlans()) / (GetParam() + kPlanExtension))) {
      GTEST_SKIP() << "the Player lacks " << GetParam();
    }
  }
};

TEST_P(WiringTest, EveryMethodIsTheOneWithItsToken) {
  const Tally tally = WireAll(TestPlans(), GetParam());
  EXPECT_EQ(tally.guessed, tally.wired);
}

TEST_P(WiringTest, WrongOrdinalsChangeNothing) {
  const fs::path copy = fs::path(testing::TempDir()) / GetParam();
  fs::copy(TestPlans(), copy);
  SpoilOrdinals(copy / (GetParam() + kPlanExtension));
  EXPECT_EQ(WireAll(copy, GetParam()).guessed, 0);
}

INSTANTIATE_TEST_SUITE_P(Assemblies, WiringTest,
                         testing::Values("mscorlib", "System", "UnityEngine.CoreModule"));

}  // namespace
}  // namespace zmeta
