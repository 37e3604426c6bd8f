#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SelectionTest : public BuildFixture {
 protected:
  bool IsHidden(std::string_view name) {
    const FoundType type = Type(name);
    const bool is_hidden = Has(type.record, fb::TypeFlags::Hidden);
    EXPECT_EQ(type.plan.FindType(name) == kAbsent, is_hidden) << name;
    return is_hidden;
  }
};

TEST_F(SelectionTest, AnIncludedTypeKeepsWhatItInheritsFromHiddenOnes) {
  options.include = {"Ui.B*"};
  EXPECT_EQ(Build().types, 1);
  EXPECT_TRUE(IsHidden("Core.Entity"));
  EXPECT_EQ(Names("Core.Entity"), Strings());
  EXPECT_EQ(Meaning("Ui.Button", "Move").size(), 3);
}

TEST_F(SelectionTest, APatternMayNameAnAssembly) {
  options.include = {"Ui"};
  Build();
  EXPECT_FALSE(IsHidden("Ui.Label"));
  EXPECT_TRUE(IsHidden("Core.Point"));
}

TEST_F(SelectionTest, IncludingMembersExposesThemAlone) {
  options.include = {"Ui.Button.Name", "Ui.Button.Changed", "Core.Entity+Part.Weight"};
  Build();
  EXPECT_EQ(warnings, Strings());
  EXPECT_EQ(Names("Ui.Button"), Strings({"Name", "add_Changed", "remove_Changed"}));
  EXPECT_EQ(Constructors("Ui.Button"), Strings());
  EXPECT_EQ(Names("Core.Entity+Part"), Strings({"Weight"}));
  EXPECT_FALSE(IsHidden("Core.Entity"));
  EXPECT_EQ(Names("Core.Entity"), Strings());
}

TEST_F(SelectionTest, AnExcludedTypeTakesItsMembersAndNestedTypesWithIt) {
  options.include = {"Core", "Ui"};
  options.exclude = {"Core.Entity"};
  Build();
  EXPECT_TRUE(IsHidden("Core.Entity"));
  EXPECT_TRUE(IsHidden("Core.Entity+Part"));
  EXPECT_EQ(Meaning("Ui.Button", "get_Item"), Strings());
  EXPECT_EQ(Meaning("Ui.Button", "GetType"), Strings({"Object.GetType()"}));
  EXPECT_EQ(Meaning("Ui.Label", "Attach"), Strings({"Label.Attach(Core.Entity)"}));
}

TEST_F(SelectionTest, AMemberMayBeExcludedWhereItIsInherited) {
  options.exclude = {"Core.Store`1.Move", "Ui.Button.Name"};
  Build();
  EXPECT_EQ(warnings, Strings());
  EXPECT_EQ(Meaning("Core.Entity", "Move").size(), 2);
  EXPECT_EQ(Meaning("Core.Store`1", "Move"), Strings());
  EXPECT_EQ(Meaning("Ui.Menu", "Move"), Strings());
  EXPECT_EQ(Meaning("Ui.Button", "Name"), Strings());
}

TEST_F(SelectionTest, AnIdlePatternWarnsEvenIfNoPlanIsRewritten) {
  options.exclude = {"Ui.Buton", "Ui.Button"};
  Build();
  EXPECT_EQ(Build().plans_written, 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("--exclude 'Ui.Buton' matches no")));
}

}  // namespace
}  // namespace zmeta
