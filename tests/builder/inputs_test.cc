#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

using InputsTest = BuildFixture;

TEST_F(InputsTest, AMissingReferenceCostsOnlyWhatNeedsIt) {
  options.inputs = {TestAssembly("plain_ui/Ui.dll")};
  const writer::BuildReport report = Build();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Ui references Core, which was not found")));
  EXPECT_THAT(report.omissions, Contains("Ui: Ui.Label.Attach(Core.Entity): it needs Core.Entity "
                                         "from the missing assembly Core"));
  EXPECT_THAT(report.omissions, Contains(HasSubstr("a base class of Ui.Button")));
  EXPECT_EQ(Meaning("Ui.Label", "Show"), Strings({"Label.Show(System.String)"}));
  EXPECT_EQ(Lineage("Ui.Button"), Strings());
  EXPECT_EQ(Meaning("Ui.Button", "Move").size(), 2);

  options.reference_folders.push_back(TestAssembly("plain"));
  EXPECT_EQ(Build().omissions, Strings());
  EXPECT_EQ(planned, Strings({"Core", "Ui"}));
}

TEST_F(InputsTest, AMissingReferenceIsNamedOnlyWhenAPlanThatItAffectsIsMade) {
  options.reference_folders.clear();
  Build();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Core references ZLua")));
  Build();
  EXPECT_EQ(warnings, Strings());

  std::filesystem::remove(options.output / "mscorlib.zmeta");
  Build();
  EXPECT_EQ(planned, Strings({"mscorlib"}));
  EXPECT_EQ(warnings, Strings());

  options.inputs[1] = TestAssembly("edited_ui/Ui.dll");
  Build();
  EXPECT_EQ(planned, Strings({"Ui"}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Ui references ZLua")));
}

TEST_F(InputsTest, ReferencesAreSoughtBesideTheInputsFirst) {
  WriteFile(scratch / "game/Ui.dll", ReadFile(TestAssembly("plain_ui/Ui.dll")));
  WriteFile(scratch / "game/Core.dll", ReadFile(TestAssembly("edited/Core.dll")));
  options.inputs = {scratch / "game/Ui.dll"};
  options.reference_folders.push_back(TestAssembly("plain"));
  Build();
  EXPECT_EQ(Meaning("Ui.Button", "Added"), Strings({"Entity.Added()"}));
}

TEST_F(InputsTest, SystemReferencesCanBeSwitchedOff) {
  options.system_references = false;
  EXPECT_THAT(Build().omissions, Contains(HasSubstr("from the missing core library")));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("references mscorlib")));
}

TEST_F(InputsTest, StrictJudgesTheInputsAloneAndKeptPlansToo) {
  options.strict = true;
  EXPECT_TRUE(Build().is_published);
  EXPECT_FALSE(PlanOf("mscorlib").omissions().empty());

  options.inputs.emplace_back("/usr/lib/mono/4.5/mscorlib.dll");
  EXPECT_FALSE(Build().is_published);
  EXPECT_EQ(planned, Strings());
}

TEST_F(InputsTest, AFolderSkipsWhatIsNoAssemblyButANamedFileFails) {
  WriteFile(scratch / "game/Core.dll", ReadFile(options.inputs[0]));
  WriteFile(scratch / "game/native.dll", "\177ELF");
  WriteFile(scratch / "game/deeper/Ui.dll", ReadFile(options.inputs[1]));
  options.inputs = {scratch / "game", scratch / "game/Core.dll"};
  Build();
  EXPECT_EQ(planned, Strings({"Core", "mscorlib", "ZLua"}));

  options.inputs = {scratch / "game/native.dll"};
  EXPECT_THAT(BuildFailure(), HasSubstr("native.dll: is not a managed assembly"));
  options.inputs = {scratch};
  EXPECT_THAT(BuildFailure(), HasSubstr("holds no managed assembly"));
}

TEST_F(InputsTest, LetterCaseAndTheAttributeFilesOfMacOsChangeNothing) {
  const std::string ui = ReadFile(options.inputs[1]);
  const std::string core = ReadFile(options.inputs[0]);
  const auto plan_with = [&](const std::string& game, const char* ui_name, const char* core_name) {
    WriteFile(scratch / game / ui_name, ui);
    WriteFile(scratch / game / "references" / core_name, core);
    WriteFile(scratch / game / "stripped" / ui_name, ui);
    WriteFile(scratch / game / "stripped" / core_name, core);
    options.inputs = {scratch / game};
    options.reference_folders.push_back(scratch / game / "references");
    options.stripped_folder = scratch / game / "stripped";
    options.output = scratch / game / "plans";
    Build();
    options.reference_folders.pop_back();
    EXPECT_EQ(warnings, Strings());
    return ReadFile(options.output / kCatalogFileName);
  };
  WriteFile(scratch / "saved/._Ui.dll", "attributes");
  WriteFile(scratch / "saved/plans/._Ui.zmeta", "attributes");
  EXPECT_TRUE(plan_with("saved", "Ui.DLL", "core.Dll") == plan_with("clean", "Ui.dll", "Core.dll"));
}

TEST_F(InputsTest, TwoAssembliesOfOneNameAreRefused) {
  options.inputs.push_back(TestAssembly("edited/Core.dll"));
  EXPECT_THAT(BuildFailure(), AllOf(HasSubstr("plain/Core.dll"), HasSubstr("edited/Core.dll")));
}

TEST_F(InputsTest, ANameThatLeavesTheFolderIsRefused) {
  options.inputs = {TestAssembly("Escaping.dll")};
  EXPECT_THAT(BuildFailure(), HasSubstr("\"../Escaping\", cannot be the name of a file"));
}

}  // namespace
}  // namespace zmeta
