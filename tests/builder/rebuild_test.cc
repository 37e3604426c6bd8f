#include <future>

#include "schema/catalog.h"
#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class RebuildTest : public BuildFixture {
 protected:
  void SetUp() override { Build(); }

  Strings CatalogedAssemblies() {
    const MappedFile file(options.output / kCatalogFileName);
    const Catalog catalog("catalog", file.bytes());
    Strings names;
    for (uint32_t i = 0; i < catalog.assembly_count(); ++i) {
      names.emplace_back(catalog.assembly_name(i));
    }
    return names;
  }

  // Compared as a whole, so that a failure does not print megabytes.
  bool EqualsAFreshBuild() {
    const FileContents before = ReadFolder(options.output);
    options.output = scratch / "fresh";
    Build();
    return ReadFolder(options.output) == before;
  }

  const Strings everything = {"Core", "mscorlib", "Ui", "ZLua"};
};

TEST_F(RebuildTest, NothingIsTouchedIfNothingChanged) {
  EXPECT_EQ(planned, everything);
  const auto written = fs::last_write_time(options.output);
  EXPECT_EQ(Build().plans_kept, 4);
  EXPECT_EQ(planned, Strings());
  EXPECT_EQ(fs::last_write_time(options.output), written);
}

TEST_F(RebuildTest, EditingADerivedAssemblyRebuildsOnePlan) {
  options.inputs[1] = TestAssembly("edited_ui/Ui.dll");
  Build();
  EXPECT_EQ(planned, Strings({"Ui"}));
  EXPECT_TRUE(EqualsAFreshBuild());
}

TEST_F(RebuildTest, EditingABaseAssemblyRebuildsBoth) {
  options.inputs[0] = TestAssembly("edited/Core.dll");
  Build();
  EXPECT_EQ(planned, Strings({"Core", "Ui"}));
  EXPECT_EQ(Meaning("Ui.Button", "Added"), Strings({"Entity.Added()"}));
  EXPECT_TRUE(EqualsAFreshBuild());
}

TEST_F(RebuildTest, ForcePatternsAndRulesRebuildEverything) {
  options.force = true;
  Build();
  EXPECT_EQ(planned, everything);
  options.force = false;
  options.exclude = {"Ui.Label"};
  Build();
  EXPECT_EQ(planned, everything);
  UseRules(
      "<ZLuaAlias version='1'><Assembly name='Core'><Type fullName='Core.Entity'>"
      "<Method name='Move' alias='go'/></Type></Assembly></ZLuaAlias>");
  Build();
  EXPECT_EQ(planned, everything);
}

TEST_F(RebuildTest, DamagedFilesAndLeftoversAreMended) {
  std::string plan = ReadFile(options.output / "mscorlib.zmeta");
  plan[plan.size() / 2] ^= 1;
  WriteFile(options.output / "mscorlib.zmeta", plan);
  WriteFile(options.output / "Ui.zmeta", "");
  WriteFile(options.output / "Ui.zmeta.ztmp", "half a plan");
  WriteFile(options.output / kCatalogFileName, "no catalog");
  Build();
  EXPECT_EQ(planned, Strings({"mscorlib", "Ui"}));
  EXPECT_TRUE(EqualsAFreshBuild());
}

TEST_F(RebuildTest, TheBytesDoNotDependOnPathsOrOrder) {
  WriteFile(scratch / "elsewhere/a.dll", ReadFile(options.inputs[1]));
  WriteFile(scratch / "elsewhere/b.dll", ReadFile(options.inputs[0]));
  options.inputs = {scratch / "elsewhere"};
  EXPECT_TRUE(EqualsAFreshBuild());
}

TEST_F(RebuildTest, TheBazelRuleGivesTheSameFiles) {
  EXPECT_TRUE(ReadFolder("tests/builder/plans") == ReadFolder(options.output));
}

TEST_F(RebuildTest, AMappedPlanSurvivesItsReplacement) {
  const std::string before = ReadFile(options.output / "Ui.zmeta");
  const MappedFile mapped(options.output / "Ui.zmeta");
  options.inputs[1] = TestAssembly("edited_ui/Ui.dll");
  Build();
  EXPECT_TRUE(std::string(mapped.bytes().begin(), mapped.bytes().end()) == before);
}

TEST_F(RebuildTest, AFailedBuildChangesNothing) {
  const FileContents before = ReadFolder(options.output);
  options.inputs = {TestAssembly("edited/Core.dll"), TestAssembly("Odd.dll")};
  options.strict = true;
  EXPECT_FALSE(Build().is_published);
  EXPECT_TRUE(ReadFolder(options.output) == before);
}

TEST_F(RebuildTest, TheCatalogKeepsOtherPlansAndWarnsOfBadOnes) {
  WriteFile(options.output / "Copy.zmeta", ReadFile(options.output / "Ui.zmeta"));
  WriteFile(options.output / "Junk.zmeta", "junk");
  options.inputs = {TestAssembly("edited/Core.dll")};
  Build();
  EXPECT_EQ(CatalogedAssemblies(), Strings({"Core", "Ui", "ZLua", "mscorlib"}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Copy.zmeta: is the plan of Ui"),
                                    HasSubstr("Junk.zmeta"), HasSubstr("Ui.zmeta is stale")));
}

TEST_F(RebuildTest, APlanOfAnotherZmetaIsNotAdopted) {
  WriteFile(options.output / "Shapes.zmeta", ReadFile("tests/schema/v1/Shapes.zmeta"));
  Build();
  EXPECT_EQ(CatalogedAssemblies(), Strings({"Core", "Ui", "ZLua", "mscorlib"}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Shapes.zmeta: was made by another version")));
}

TEST_F(RebuildTest, BuildsOfOneFolderTakeTurns) {
  options.force = true;
  const auto build = [&] {
    return writer::Build(options,
                         {[](const std::string&) {}, [](std::string_view, size_t, size_t) {}});
  };
  auto other = std::async(std::launch::async, build);
  EXPECT_TRUE(build().is_published);
  EXPECT_TRUE(other.get().is_published);
  EXPECT_TRUE(EqualsAFreshBuild());
}

}  // namespace
}  // namespace zmeta
