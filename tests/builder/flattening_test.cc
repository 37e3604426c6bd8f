#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

class FlatteningTest : public BuildFixture {
 protected:
  void SetUp() override { Build(); }
};

TEST_F(FlatteningTest, AnOverrideReplacesOneOverloadAndKeepsTheOthers) {
  EXPECT_EQ(Meaning("Ui.Button", "Move"),
            Strings({"Button.Move(System.Int32)", "Button.Move(System.String)",
                     "Entity.Move(System.Single)"}));
}

TEST_F(FlatteningTest, PublicMembersAreInheritedAcrossAssembliesButConstructorsAreNot) {
  EXPECT_EQ(Meaning("Ui.Button", "GetType"), Strings({"Object.GetType()"}));
  EXPECT_EQ(Meaning("Ui.Button", "Count", Scope::kStatic), Strings({"Entity.Count"}));
  EXPECT_EQ(Meaning("Ui.Button", "Count"), Strings());
  EXPECT_EQ(Meaning("Ui.Button", "Guarded"), Strings());
  EXPECT_EQ(Constructors("Ui.Button"), Strings({"Button..ctor()"}));
  EXPECT_EQ(Constructors("Core.Entity"), Strings({"Entity..ctor()", "Entity..ctor(System.Int32)"}));
}

TEST_F(FlatteningTest, AMemberOfAnotherKindHidesByName) {
  EXPECT_EQ(Meaning("Ui.Button", "Reset"), Strings({"Button.Reset"}));
  EXPECT_EQ(Meaning("Ui.Button", "Tag"), Strings({"Button.Tag()"}));
}

TEST_F(FlatteningTest, OnlyAnOverridingPropertyKeepsTheOtherAccessor) {
  EXPECT_EQ(Meaning("Ui.Button", "Name"),
            Strings({"Button.get_Name()", "Entity.set_Name(System.String)"}));
  EXPECT_EQ(Meaning("Ui.Button", "Size"), Strings({"Button.get_Size()", "-"}));
}

TEST_F(FlatteningTest, OnlyIndexersAndEventsShowTheirAccessors) {
  EXPECT_EQ(Names("Core.Entity"),
            Strings({"Equals", "GetHashCode", "GetType", "Move", "Name", "Reset", "Size", "Tag",
                     "ToString", "add_Changed", "get_Item", "heal", "hit", "remove_Changed"}));
}

TEST_F(FlatteningTest, GenericBasesAreSubstituted) {
  const std::string list = "System.Collections.Generic.List`1";
  EXPECT_EQ(Lineage("Ui.Menu"),
            Strings({"System.Object", "Core.Entity", "Core.Store`1[" + list + "[System.Int32]]",
                     "Core.Lists`1[System.Int32]"}));
  EXPECT_EQ(Interfaces("Ui.Menu"),
            Strings({"Core.INamed", "Core.IStore`1[" + list + "[System.Int32]]"}));
  EXPECT_EQ(Meaning("Ui.Menu", "Put"),
            Strings({"Menu.Put(" + list + "[System.Int32])",
                     "Menu.Put(" + list + "[System.String])", "Store`1.Put(T[])"}));
  EXPECT_EQ(Meaning("Ui.Menu", "Convert"), Strings({"Menu.Convert`1(" + list + "[System.Int32])"}));
}

TEST_F(FlatteningTest, AnInterfaceHasItsBasesMembersAndNotObjects) {
  EXPECT_EQ(Lineage("Ui.IMenu"), Strings({"Core.INamed", "Core.IStore`1[System.String]"}));
  EXPECT_EQ(Names("Ui.IMenu"), Strings({"Name", "Open", "Put"}));
}

TEST_F(FlatteningTest, StructsAndEnumsInheritNothing) {
  EXPECT_EQ(Lineage("Core.Point"), Strings({"System.Object", "System.ValueType"}));
  EXPECT_EQ(Names("Core.Point"), Strings({"x", "y"}));
  EXPECT_EQ(Names("Core.Side"), Strings());
  EXPECT_EQ(Names("Core.Side", Scope::kStatic), Strings({"Left", "Right"}));
}

TEST_F(FlatteningTest, ConversionsMayDifferInTheirResultAlone) {
  EXPECT_EQ(Meaning("Core.Point", "op_Explicit", Scope::kStatic).size(), 2);
}

TEST_F(FlatteningTest, AliasesRenameAndMayCollide) {
  EXPECT_EQ(Meaning("Core.Entity", "hit"),
            Strings({"Entity.Damage(System.Int32)", "Entity.Strike(System.String)"}));
  EXPECT_EQ(Meaning("Core.Entity", "Damage"), Strings());
}

TEST_F(FlatteningTest, AnOverrideKeepsTheAliasUnlessItHasItsOwn) {
  EXPECT_EQ(Meaning("Ui.Button", "hit"),
            Strings({"Button.Damage(System.Int32)", "Entity.Strike(System.String)"}));
  EXPECT_EQ(Meaning("Ui.Button", "Damage"), Strings());
  EXPECT_EQ(Meaning("Ui.Button", "mend"), Strings({"Button.Repair()"}));
  EXPECT_EQ(Meaning("Ui.Button", "heal"), Strings());
}

}  // namespace
}  // namespace zmeta
