#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

std::string In(const std::string& type, const std::string& entries) {
  return "<Type fullName='Bank." + type + "'>" + entries + "</Type>";
}

std::string Lists(const std::string& types, const std::string& other_assemblies = "") {
  return "<XLuaLists version='1'><Assembly name='Bank'>" + types + "</Assembly>" +
         other_assemblies + "</XLuaLists>";
}

class ListsTest : public BuildFixture {
 protected:
  ListsTest() { options.inputs = {TestAssembly("plain_bank/Bank.dll")}; }

  void UseBankWithLists() { options.inputs = {TestAssembly("lists_bank/Bank.dll")}; }

  std::string FailureOf(const std::string& xml) {
    UseRules(xml);
    return BuildFailure();
  }
};

TEST_F(ListsTest, TheAttributeHidesEachKindOfMember) {
  Build();
  EXPECT_EQ(warnings, Strings());
  for (const char* name : {"Pin", "Secret", "add_Robbed", "remove_Robbed", "Empty", "drain"}) {
    EXPECT_EQ(Meaning("Bank.Account", name), Strings()) << name;
  }
  EXPECT_EQ(Meaning("Bank.Account", "MasterPin", Scope::kStatic), Strings());
  EXPECT_EQ(Meaning("Bank.Account", "Number"), Strings({"Account.Number"}));
  EXPECT_EQ(Meaning("Bank.Account", "Balance"), Strings({"Account.get_Balance()", "-"}));
  EXPECT_EQ(Meaning("Bank.Account", "Pay"), Strings({"Account.Pay(System.String)"}));
  EXPECT_EQ(Constructors("Bank.Account"),
            Strings({"Account..ctor()", "Account..ctor(System.String)"}));
}

TEST_F(ListsTest, AnOverrideOfAHiddenMemberIsHiddenButANewOneIsNot) {
  Build();
  for (const char* type : {"Bank.Savings", "Bank.Pension"}) {
    for (const char* name : {"Pin", "Secret", "add_Robbed", "Empty", "drain"}) {
      EXPECT_EQ(Meaning(type, name), Strings()) << type << "." << name;
    }
    EXPECT_EQ(Meaning(type, "Balance"), Strings({"Savings.get_Balance()", "-"}));
    EXPECT_EQ(Meaning(type, "Pay"),
              Strings({"Savings.Pay(System.Double)", "Account.Pay(System.String)"}));
    EXPECT_EQ(Meaning(type, "Reset"), Strings({"Savings.Reset()"}));
  }
}

TEST_F(ListsTest, HidingAnOverrideDoesNotUncoverTheBase) {
  Build();
  EXPECT_EQ(Meaning("Bank.Account", "Audit"), Strings({"Account.Audit()"}));
  EXPECT_EQ(Meaning("Bank.Savings", "Audit"), Strings());
  EXPECT_EQ(Meaning("Bank.Pension", "Audit"), Strings());
}

TEST_F(ListsTest, AnEntryHidesEachKindOfMember) {
  UseRules(Lists(In("Account", R"xml(
      <BlackList name="Number"/> <BlackList name="Closed"/> <BlackList name="set_Owner"/>
      <BlackList name="Pay"/> <BlackList name="Pay"/>
      <BlackList name="Item" signature="(System.String)"/>
      <BlackList name=".ctor" signature="()"/>
      <BlackList name="Move"
          signature="(System.Int32&amp;, System.Collections.Generic.List`1[System.String])"/>)xml")));
  Build();
  EXPECT_EQ(warnings, Strings());
  for (const char* name : {"Number", "add_Closed", "remove_Closed", "Pay"}) {
    EXPECT_EQ(Meaning("Bank.Account", name), Strings()) << name;
  }
  EXPECT_EQ(Meaning("Bank.Account", "get_Item"), Strings({"Account.get_Item(System.Int32)"}));
  EXPECT_EQ(Meaning("Bank.Account", "Move"), Strings({"Account.Move(System.Int32)"}));
  EXPECT_EQ(Constructors("Bank.Account"), Strings({"Account..ctor(System.String)"}));
  EXPECT_EQ(Constructors("Bank.Savings"), Strings({"Savings..ctor()"}));
  EXPECT_EQ(Meaning("Bank.Pension", "Owner"), Strings({"Pension.get_Owner()", "-"}));
  EXPECT_EQ(Meaning("Bank.Pension", "Pay"), Strings({"Savings.Pay(System.Double)"}));
}

TEST_F(ListsTest, AnEntryForAnInheritedMemberHidesItFromThatTypeDown) {
  UseRules(Lists(In("Savings", "<BlackList name='Move'/><BlackList name='GetHashCode'/>")));
  Build();
  EXPECT_EQ(warnings, Strings());
  EXPECT_EQ(Meaning("Bank.Account", "Move").size(), 2);
  EXPECT_EQ(Meaning("Bank.Savings", "Move"), Strings());
  EXPECT_EQ(Meaning("Bank.Pension", "Move"), Strings());
  EXPECT_EQ(Meaning("Bank.Pension", "GetHashCode"), Strings());
}

TEST_F(ListsTest, AnEntryReachesThroughGenericsAndOtherAssemblies) {
  UseRules(Lists(In("Vault`1", "<BlackList name='Put' signature='(T)'/>"),
                 "<Assembly name='MSCORLIB'><Type fullName='System.Object'>"
                 "<BlackList name='GetType'/></Type></Assembly>"));
  Build();
  EXPECT_EQ(Meaning("Bank.CoinVault", "Put"), Strings({"Vault`1.Put(T[])"}));
  EXPECT_EQ(Meaning("Bank.CoinVault", "GetType"), Strings());
}

TEST_F(ListsTest, EachKindOfEntryIsPartOfAPlansIdentity) {
  Build();
  for (const char* entry :
       {"<LuaCallCSharp/>", "<PrivateAccessible/>", "<BlackList name='Wire'/>",
        "<BlackList name='Wire' signature='(Bank.Account)'/>", "<Evaluated name='Wire'/>"}) {
    UseRules(Lists(In("Transfers", entry)));
    Build();
    EXPECT_THAT(planned, Contains("Bank")) << entry;
  }
  EXPECT_EQ(Build().plans_written, 0);
}

TEST_F(ListsTest, AnEntryMarksAType) {
  UseRules(Lists(In("Transfers", "<LuaCallCSharp/>")));
  Build();
  EXPECT_TRUE(Has(Type("Bank.Transfers").record, fb::TypeFlags::Marked));
  EXPECT_FALSE(Has(Type("Bank.Account").record, fb::TypeFlags::Marked));
}

TEST_F(ListsTest, ABlackListThatWasNotEvaluatedFailsTheBuild) {
  UseBankWithLists();
  EXPECT_THAT(BuildFailure(), AllOf(HasSubstr("Bank.dll: the [BlackList] Bank.Config.Hidden"),
                                    HasSubstr("run zmeta-weave"), HasSubstr("--rules")));
  EXPECT_THAT(FailureOf(Lists(In("Config", "<Evaluated name='Hidden'/>"))),
              HasSubstr("the [BlackList] Bank.Config+Filters.IsRisky"));
}

TEST_F(ListsTest, AListOfTypesThatWasNotEvaluatedWarnsOnEveryBuild) {
  UseBankWithLists();
  const std::string black_lists = In("Config", "<Evaluated name='Hidden'/>") +
                                  In("Config+Filters", "<Evaluated name='IsRisky'/>");
  UseRules(Lists(black_lists));
  Build();
  EXPECT_EQ(Build().plans_written, 0);
  EXPECT_THAT(warnings, UnorderedElementsAre(HasSubstr("Bank.Config.Used has not been evaluated"),
                                             HasSubstr("Bank.Config.Reflected"),
                                             HasSubstr("Bank.Config.Fixable"),
                                             HasSubstr("Bank.Config.Callbacks")));

  UseRules(Lists(black_lists + In("Config",
                                  "<Evaluated name='Used'/><Evaluated name='Reflected'/>"
                                  "<Evaluated name='Fixable'/><Evaluated name='Callbacks'/>")));
  Build();
  EXPECT_EQ(warnings, Strings());
}

TEST_F(ListsTest, ABlackListInAReferencedAssemblyMustBeEvaluatedToo) {
  options.inputs = {TestAssembly("branch/Branch.dll")};
  options.reference_folders.push_back(TestAssembly("lists_bank"));
  EXPECT_THAT(BuildFailure(), HasSubstr("Bank.dll: the [BlackList] Bank.Config.Hidden"));
}

TEST_F(ListsTest, AListThatWasEvaluatedInAnotherBuildDoesNotCount) {
  UseBankWithLists();
  const auto evaluated = [](const std::string& hidden, const std::string& used) {
    return Lists(In("Config", "<Evaluated name='Hidden' " + hidden + "/><Evaluated name='Used' " +
                                  used + "/>") +
                 In("Config+Filters", "<Evaluated name='IsRisky'/>"));
  };
  UseRules(evaluated("", ""));
  Build();
  const std::string fresh = "mvid='" + ToString(PlanOf("Bank").assembly().mvid()) + "'";
  const std::string stale = "mvid='01234567-89ab-cdef-0123-456789abcdef'";
  const auto has_changed = HasSubstr("the assembly has changed since zmeta-weave ran");

  UseRules(evaluated(fresh, fresh));
  Build();
  EXPECT_THAT(warnings, Not(Contains(HasSubstr("Config.Used"))));
  UseRules(evaluated(fresh, stale));
  Build();
  EXPECT_THAT(warnings, Contains(AllOf(HasSubstr("Bank.Config.Used"), has_changed)));
  EXPECT_THAT(FailureOf(evaluated(stale, fresh)),
              AllOf(HasSubstr("the [BlackList] Bank.Config.Hidden"), has_changed));
}

TEST_F(ListsTest, HotfixTypesThatWereNotWovenWarnOnce) {
  options.inputs.push_back(TestAssembly("branch/Branch.dll"));
  Build();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Branch.dll: the [Hotfix] type Branch.Teller has not "
                                              "been woven, like 1 more, so")));

  std::string bytes = ReadFile(options.inputs.back());
  bytes.replace(bytes.find("__Fixes"), 2, "<>");
  options.inputs.back() = scratch / "Branch.dll";
  WriteFile(options.inputs.back(), bytes);
  Build();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("type Branch.Till has not been woven, so")));
}

TEST_F(ListsTest, IdleEntriesWarnOnceIfWrittenByHandAndNeverIfEvaluated) {
  std::string types = In("Account", "<BlackList name='Pay' signature='(System.Int64)'/>");
  for (int i = 0; i < 5000; ++i) {
    const std::string name = "Gone" + std::to_string(i);
    types += In(name, "<LuaCallCSharp/>") + In("Account", "<BlackList name='" + name + "'/>");
  }
  const std::string editor =
      "<Assembly name='Editor'><Type fullName='Menu'><PrivateAccessible/></Type></Assembly>";
  UseRules(Lists(types, editor));
  Build();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("rules.xml: the entry for Bank.Account.Pay(System."
                                              "Int64) in Bank matches nothing, like 10001 more")));

  UseRules(Lists(types + In("Config", "<Evaluated name='Hidden'/>"), editor));
  Build();
  EXPECT_EQ(warnings, Strings());
}

TEST_F(ListsTest, AMalformedEntrySaysWhere) {
  EXPECT_THAT(FailureOf(Lists(In("Account", "<BlackList/>"))),
              HasSubstr("/XLuaLists/Assembly[Bank]/Type[Bank.Account]/BlackList lacks the "
                        "attribute name"));
  EXPECT_THAT(FailureOf(Lists(In("Account", "<Blacklist name='Pin'/>"))),
              HasSubstr("Blacklist[Pin] is not an element"));
  EXPECT_THAT(FailureOf(Lists(In("Account", "<LuaCallCSharp name='Pay'/>"))),
              HasSubstr("unknown attribute name"));
  EXPECT_THAT(FailureOf(Lists(In("Account", "<Evaluated name='A' signature='()'/>"))),
              HasSubstr("unknown attribute signature"));
  EXPECT_THAT(FailureOf(Lists(In("Account", "<PrivateAccessible><Field/></PrivateAccessible>"))),
              HasSubstr("Field is not an element"));
  EXPECT_THAT(FailureOf("<XLuaLists version='2'/>"), HasSubstr("version other than 1"));
}

}  // namespace
}  // namespace zmeta
