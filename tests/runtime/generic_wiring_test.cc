// Closing a generic class can make its overloads alike, as with `Take(T)` and `Take(int)`. Wiring
// must tell them apart wherever the plan's ordinal points, since a linker may have moved them.
#include <gtest/gtest.h>

#include <filesystem>

#include "runtime/binding/wiring.h"
#include "runtime/host/mono/mono_host.h"
#include "schema/model/members.h"
#include "schema/model/type_name.h"
#include "tests/conformance/test_host.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;

fs::path PlansWithEveryOrdinalAt(uint32_t ordinal) {
  constexpr size_t kOrdinalOffset = 12;
  const fs::path folder = fs::path(testing::TempDir()) / std::to_string(ordinal);
  fs::copy(TestPlans(), folder);
  std::vector<uint8_t> bytes = ReadBytes(folder / "Twins.zmeta");
  for (uint32_t i = 0; i < Plan("Twins", bytes).member_count(); ++i) {
    bytes = Forge(bytes, &Plan("Twins", bytes).member(i), kOrdinalOffset, ordinal);
  }
  WriteBytes(folder / "Twins.zmeta", bytes);
  return folder;
}

TEST(GenericWiring, EachOverloadIsItselfWhereverItsOrdinalPoints) {
  StartTestHost();
  const auto host = host::NewMonoHost(Library::OfProcess());
  for (const uint32_t ordinal : {0U, 1U, 2U, 3U, 4U, 5U, 6U, kAbsent}) {
    Statistics statistics(/*timed=*/false);
    PlanSet plans(PlanSource::OfFolder(PlansWithEveryOrdinalAt(ordinal), false), statistics);
    Binder binder(plans, *host, statistics);
    for (const char* name :
         {"One`1[System.Int32]", "One`1[System.Collections.Generic.List`1[System.Int32]]",
          "Two`2[System.Int32,System.Int32]", "Two`2[System.Int32,System.String]",
          "Two`2[System.Int32,System.Collections.Generic.List`1[System.Int32]]"}) {
      Type& type = *ParseTypeName(binder, name);
      const Candidates overloads = FindMethods(binder, type, Scope::kInstance, "Take");
      EXPECT_GE(overloads.size(), 4);
      // Both the plan and the host list them as declared, apart from the host's constructor.
      void* cursor = nullptr;
      for (Member* overload : overloads) {
        host::Method* expected = host->NextMethod(binder.ClassOf(type), &cursor);
        if (host->Summarize(expected).name == ".ctor") {
          expected = host->NextMethod(binder.ClassOf(type), &cursor);
        }
        EXPECT_EQ(WireMethod(binder, *overload), expected)
            << name << "." << DeclaredKeyOf(*overload) << " at " << ordinal;
      }
    }
  }
}

}  // namespace
}  // namespace zmeta
