#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string RulesFor(const std::string& root, const std::string& type, const std::string& body) {
  return "<" + root + " version='1'>\r\n<Assembly name='Core'><Type fullName='" + type + "'>" +
         body + "</Type></Assembly>\r\n</" + root + ">";
}
std::string Aliases(const std::string& type, const std::string& body) {
  return RulesFor("ZLuaAlias", type, body);
}
std::string MarshalRules(const std::string& type, const std::string& body) {
  return RulesFor("ZLuaMarshalAs", type, body);
}

class RulesTest : public BuildFixture {
 protected:
  std::string Spell(uint32_t index) {
    if (index == kAbsent) return "none";
    const Plan& plan = PlanOf("Core");
    const fb::MarshalRule& rule = plan.marshal_rule(index);
    std::string text = fb::EnumNameMarshalKind(rule.kind());
    for (const uint32_t name : plan.list(rule.members())) (text += ' ') += plan.string(name);
    return text;
  }

  // The rule of a field or result, then those of the parameters.
  Strings RulesOf(std::string_view packet_member) {
    const FoundMember member = Member("Core.Packet", packet_member);
    Strings rules = {Spell(member.record.marshal() - 1U)};
    for (const fb::Parameter& parameter : member.plan.parameters(member.record)) {
      rules.push_back(Spell(parameter.marshal() - 1U));
    }
    return rules;
  }

  std::string FailureOf(const std::string& xml) {
    UseRules(xml);
    return BuildFailure();
  }
};

TEST_F(RulesTest, AttributesLieWhereTheyWereWritten) {
  Build();
  EXPECT_EQ(Spell(Type("Core.Packet").record.marshal()), "Table Tag Name?");
  EXPECT_EQ(RulesOf("Send"), Strings({"UserData", "UnpackedValues x y", "none"}));
  EXPECT_EQ(RulesOf("get_Body"), Strings({"Bytes"}));
  EXPECT_EQ(RulesOf("set_Body"), Strings({"none", "Bytes"}));
}

TEST_F(RulesTest, AFileReachesEverySiteButAnAttributeBeatsIt) {
  UseRules(MarshalRules("Core.Packet", R"xml(
      <MarshalAs type="UserData"/>
      <Field name="Raw"><MarshalAs type="Bytes"/></Field>
      <Property name="Label"><MarshalAs type="UserData"/></Property>
      <Property name="Body"><MarshalAs type="UserData"/></Property>
      <Method name="Send">
        <Param index="0"><MarshalAs type="Table" members="x"/></Param>
        <Param index="1"><MarshalAs type="Default"/></Param>
      </Method>
      <Method name="Locate" signature="(System.Int32, Core.Point)">
        <Return><MarshalAs type="Table" members="x, y?"/></Return>
      </Method>)xml"));
  Build();
  EXPECT_EQ(warnings, Strings());
  EXPECT_EQ(Spell(Type("Core.Packet").record.marshal()), "Table Tag Name?");
  EXPECT_EQ(RulesOf("Raw"), Strings({"Bytes"}));
  EXPECT_EQ(RulesOf("set_Label"), Strings({"none", "UserData"}));
  EXPECT_EQ(RulesOf("get_Body"), Strings({"Bytes"}));
  EXPECT_EQ(RulesOf("Send"), Strings({"UserData", "UnpackedValues x y", "Default"}));
  EXPECT_EQ(RulesOf("Locate"), Strings({"Table x y?", "none", "none"}));
}

TEST_F(RulesTest, AFilesAliasReachesOtherAssembliesButAnAttributeBeatsIt) {
  UseRules(Aliases("Core.Entity", R"xml(
      <Method name="Move" signature="(System.Int32)" alias="step"/>
      <Method name="Strike" alias="smite"/>)xml"));
  Build();
  EXPECT_EQ(Meaning("Ui.Button", "step"), Strings({"Button.Move(System.Int32)"}));
  EXPECT_EQ(Meaning("Core.Entity", "Move"), Strings({"Entity.Move(System.Single)"}));
  EXPECT_EQ(Meaning("Core.Entity", "smite"), Strings());
}

TEST_F(RulesTest, AFileMayBeAsWindowsEditorsSaveIt) {
  const auto with_alias = [](const std::string& alias) {
    return Aliases("Core.Store`1",
                   "\t<Method name='Put'\r\n\tsignature='(T[])' alias='" + alias + "'/>\r\n");
  };
  const std::string latin1 = with_alias("f\xFCll");
  std::string little_endian = "\xFF\xFE";
  std::string big_endian = "\xFE\xFF";
  for (const char c : "<?xml version='1.0' encoding='utf-8'?>" + latin1) {
    little_endian += {c, '\0'};
    big_endian += {'\0', c};
  }
  for (const std::string& bytes : {"\xEF\xBB\xBF" + with_alias("füll"), little_endian, big_endian,
                                   "<?xml version='1.0' encoding='ISO-8859-1'?>" + latin1}) {
    UseRules(bytes);
    Build();
    EXPECT_EQ(Meaning("Core.Store`1", "füll"), Strings({"Store`1.Put(T[])"}));
  }
  EXPECT_THAT(FailureOf(latin1), HasSubstr("save the file as UTF-8"));
}

TEST_F(RulesTest, AnUnmatchedRuleWarnsEvenIfNoPlanIsRewritten) {
  UseRules(Aliases("Core.Entity", "<Method name='Move' signature='(System.Int64)' alias='go'/>"));
  Build();
  EXPECT_EQ(Build().plans_written, 0);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("rules.xml"),
                                          HasSubstr("Core.Entity.Move(System.Int64)"))));
}

TEST_F(RulesTest, ADuplicateFails) {
  EXPECT_THAT(FailureOf(Aliases("Core.Entity", R"xml(
                  <Method name="Move" alias="a"/>
                  <Method name="Move" signature="(System.Int32)" alias="b"/>)xml")),
              HasSubstr("duplicate rule for Core.Entity.Move(System.Int32)"));
  EXPECT_THAT(
      FailureOf(MarshalRules("Core.Gone", "<MarshalAs type='Bytes'/><MarshalAs type='Table'/>")),
      HasSubstr("duplicate rule for Core.Gone"));
}

TEST_F(RulesTest, AnIllegalAttributeFailsAndNamesTheMember) {
  options.inputs = {TestAssembly("Illegal.dll")};
  EXPECT_THAT(BuildFailure(),
              HasSubstr("Illegal.dll: illegal marshal rule on parameter 1 of "
                        "Mailbox.Post(System.Int32,System.String): Bytes needs a byte[]"));
}

TEST_F(RulesTest, EachIllegalRuleSaysWhy) {
  const auto on_type = [&](const char* type, const std::string& rule) {
    return FailureOf(MarshalRules(type, "<MarshalAs " + rule + "/>"));
  };
  EXPECT_THAT(on_type("Core.Point", "type='Table'"), HasSubstr("Core.Point: Table needs a list"));
  EXPECT_THAT(on_type("Core.Point", "type='Table' members='x,z'"), HasSubstr("property \"z\""));
  EXPECT_THAT(on_type("Core.Point", "type='Table' members='x,x?'"), HasSubstr("x twice"));
  EXPECT_THAT(on_type("Core.Point", "type='UnpackedValues' members='x?'"), HasSubstr("optional"));
  EXPECT_THAT(on_type("Core.Point", "type='UserData' members='x'"), HasSubstr("takes no list"));
  EXPECT_THAT(on_type("Core.Entity", "type='Table' members='Count'"), HasSubstr("\"Count\""));
  EXPECT_THAT(on_type("Core.Side", "type='Table' members='x'"), HasSubstr("needs a struct"));
  EXPECT_THAT(on_type("Core.Side", "type='UserData'"), HasSubstr("UserData needs"));
  EXPECT_THAT(on_type("Core.Store`1", "type='UserData'"), HasSubstr("is generic"));

  const auto in_entity = [&](const char* body) {
    return FailureOf(MarshalRules("Core.Entity", body));
  };
  EXPECT_THAT(in_entity("<Field name='Tag'><MarshalAs type='UnpackedValues'/></Field>"),
              HasSubstr("Core.Entity.Tag: UnpackedValues makes several values"));
  EXPECT_THAT(in_entity("<Method name='Reset'><Return><MarshalAs type='Bytes'/></Return></Method>"),
              HasSubstr("the result of Core.Entity.Reset(): there is no value"));
  EXPECT_THAT(in_entity("<Method name='Strike'><Param index='0'><MarshalAs type='OpaqueValue'/>"
                        "</Param></Method>"),
              HasSubstr("from C# to Lua only"));
  EXPECT_THAT(in_entity("<Property name='Name'><MarshalAs type='ActualTypeUserData'/></Property>"),
              HasSubstr("Core.Entity.Name: ActualTypeUserData needs a class"));
  EXPECT_THAT(FailureOf(MarshalRules("Core.Store`1",
                                     "<Method name='Put'><Param index='0'>"
                                     "<MarshalAs type='ActualTypeUserData'/></Param></Method>")),
              HasSubstr("ActualTypeUserData passes from C# to Lua only"));
  EXPECT_THAT(FailureOf(Aliases("Core.Entity", "<Method name='get_Name' alias='a'/>")),
              HasSubstr("illegal alias on Core.Entity.get_Name()"));
}

TEST_F(RulesTest, AMalformedFileSaysWhere) {
  EXPECT_THAT(FailureOf(""), HasSubstr("rules.xml: is not well-formed XML"));
  EXPECT_THAT(FailureOf("<ZLuaAlias version='1'>"), HasSubstr("is not well-formed XML"));
  EXPECT_THAT(FailureOf(Aliases("A", "") + MarshalRules("A", "")), HasSubstr("a second root"));
  EXPECT_THAT(FailureOf(Aliases("A", "<Method name='M' alias='m' alias='n'/>")),
              HasSubstr("has the attribute alias twice"));
  EXPECT_THAT(FailureOf(Aliases("A", "<Method name='M' alias='m' signature='(\xB5\xC8)'/>")),
              HasSubstr("has a signature that is not UTF-8"));
  EXPECT_THAT(FailureOf(Aliases("A", "<Method name=' M ' alias=' '/>")),
              HasSubstr("lacks the attribute alias"));
  EXPECT_THAT(FailureOf("<linker/>"), HasSubstr("/linker is none of"));
  EXPECT_THAT(FailureOf("<ZLuaAlias version='2'/>"), HasSubstr("version other than 1"));
  EXPECT_THAT(FailureOf(Aliases("A", "<Method name='M'/>")),
              HasSubstr("/ZLuaAlias/Assembly[Core]/Type[A]/Method[M] lacks the attribute alias"));
  EXPECT_THAT(FailureOf(Aliases("A", "<Method name='M' alias='m' signatur='()'/>")),
              HasSubstr("unknown attribute signatur"));
  EXPECT_THAT(FailureOf(Aliases("A", "<Field name='F'/>")),
              HasSubstr("Field[F] is not an element"));
  EXPECT_THAT(FailureOf(MarshalRules("A", "<MarshalAs type='Tabel'/>")), HasSubstr("\"Tabel\""));
  EXPECT_THAT(FailureOf(MarshalRules("A", "<Method name='M'><Param index='-1'/></Method>")),
              HasSubstr("index \"-1\""));
}

}  // namespace
}  // namespace zmeta
