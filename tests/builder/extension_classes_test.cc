#include "builder/tools/verify/verify.h"
#include "tests/builder/build_fixture.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::string ExtensionRules(const std::string& type, const std::string& body) {
  return "<ZLuaExtensions version='1'><Assembly name='Bank'><Type fullName='Bank." + type + "'>" +
         body + "</Type></Assembly></ZLuaExtensions>";
}

constexpr char kTransfers[] = "<Extension assembly='Bank' fullName='Bank.Transfers'/>";

class ExtensionClassesTest : public BuildFixture {
 protected:
  ExtensionClassesTest() { options.inputs = {TestAssembly("plain_bank/Bank.dll")}; }

  Strings ClassesOf(std::string_view name) {
    const FoundType type = Type(name);
    Strings classes;
    for (const uint32_t each : type.plan.extension_classes(type.record)) {
      classes.emplace_back(type.plan.string(each));
    }
    return classes;
  }
};

TEST_F(ExtensionClassesTest, ARuleReachesDerivedTypesAndRewritesThePlan) {
  Build();
  EXPECT_EQ(ClassesOf("Bank.Savings"), Strings());
  UseRules(ExtensionRules("Savings", std::string(kTransfers) + kTransfers));
  Build();
  EXPECT_EQ(warnings, Strings());
  EXPECT_EQ(ClassesOf("Bank.Account"), Strings());
  EXPECT_EQ(ClassesOf("Bank.Pension"), Strings({"Bank.Transfers, Bank"}));

  UseRules(ExtensionRules("Savings", "<Extension assembly='Mod' fullName='Mod.Loans'/>"));
  Build();
  EXPECT_EQ(ClassesOf("Bank.Pension"), Strings({"Mod.Loans, Mod"}));
}

TEST_F(ExtensionClassesTest, AnIdleRuleWarns) {
  UseRules(ExtensionRules("Gone", kTransfers));
  Build();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the rule for Bank.Gone in Bank matches nothing")));
  UseRules(ExtensionRules("Account",
                          "<Extension assembly='bank' fullName='Bank.Transfers'/>"
                          "<Extension assembly='Bank' fullName='Bank.Transfer'/>"));
  Build();
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("rules.xml: the rule for Bank.Account in Bank names "
                                    "\"Bank.Transfers, bank\", which is not a public class"),
                          HasSubstr("\"Bank.Transfer, Bank\"")));
}

TEST_F(ExtensionClassesTest, AnIdleAttributeWarnsOnEveryBuild) {
  options.inputs = {TestAssembly("extended_bank/Bank.dll")};
  Build();
  EXPECT_EQ(Build().plans_written, 0);
  EXPECT_THAT(ClassesOf("Bank.Card"), Contains("Bank.Transfers, Bank"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("[LuaExtension] on Bank.Card names \"Bank.Account,"),
                                    HasSubstr("[LuaExtension] on Bank.Card names \"Bank.Audits,")));
}

TEST_F(ExtensionClassesTest, ANullClassFails) {
  options.inputs = {TestAssembly("illegal_bank/Bank.dll")};
  EXPECT_THAT(BuildFailure(), HasSubstr("illegal [LuaExtension] on Bank.Card: a class is null"));
}

TEST_F(ExtensionClassesTest, AMalformedRuleSaysWhere) {
  const auto failure_of = [&](const char* body) {
    UseRules(ExtensionRules("Account", body));
    return BuildFailure();
  };
  EXPECT_THAT(failure_of("<Extension fullName='Bank.Transfers'/>"),
              HasSubstr("Type[Bank.Account]/Extension lacks the attribute assembly"));
  EXPECT_THAT(failure_of("<Extension assembly='Bank' name='Bank.Transfers'/>"),
              HasSubstr("unknown attribute name"));
  EXPECT_THAT(failure_of("<Extension assembly='Bank' fullName='Bank.Transfers, Bank'/>"),
              HasSubstr("has a comma"));
  EXPECT_THAT(failure_of("<Method name='Wire'/>"), HasSubstr("Method[Wire] is not an element"));
}

TEST_F(ExtensionClassesTest, VerifyFindsAForgedName) {
  UseRules(ExtensionRules("Pension", kTransfers));
  Build();
  const std::filesystem::path path = options.output / "Bank.zmeta";
  const std::vector<uint8_t> bytes = ReadBytes(path);
  const Plan plan("Bank", bytes);
  const fb::Type& pension = plan.type(plan.FindType("Bank.Pension"));
  const auto findings_with = [&](uint32_t name) {
    WriteBytes(path, Forge(bytes, plan.extension_classes(pension).data(), 0, name));
    return tools::Verify({&path, 1}).findings;
  };
  EXPECT_THAT(
      findings_with(pension.full_name()),
      ElementsAre(AllOf(HasSubstr("lacks its name or its assembly"), HasSubstr("Pension"))));
  EXPECT_THAT(findings_with(kAbsent), ElementsAre(HasSubstr("[type Bank.Pension]")));
}

}  // namespace
}  // namespace zmeta
