#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

using fb::MemberFlags;
using fb::TypeFlags;

class StrippedTest : public BuildFixture {
 protected:
  StrippedTest() { options.stripped_folder = TestAssembly("stripped"); }
};

TEST_F(StrippedTest, ALostOverloadStaysACandidateAndTheOtherGetsThePlayersOrdinal) {
  Build();
  EXPECT_EQ(Meaning("Core.Dice", "Range", Scope::kStatic),
            Strings({"Dice.Range(System.Int32,System.Int32)",
                     "Dice.Range(System.Single,System.Single)"}));
  const FoundMember lost = Member("Core.Dice", "Range");
  const fb::Member& kept = lost.plan.member(lost.index + 1);
  EXPECT_TRUE(Has(lost.record, MemberFlags::Stripped));
  EXPECT_FALSE(Has(kept, MemberFlags::Stripped));
  EXPECT_EQ(kept.ordinal(), 0);
}

TEST_F(StrippedTest, FieldsTypesAndAssembliesAreMarkedButConstantsAreNot) {
  Build();
  EXPECT_FALSE(Has(Type("Core.Dice").record, TypeFlags::Stripped));
  EXPECT_TRUE(Has(Member("Core.Dice", "Seed").record, MemberFlags::Stripped));
  EXPECT_FALSE(Has(Member("Core.Dice", "Faces").record, MemberFlags::Stripped));
  EXPECT_TRUE(Has(Type("Core.Unused").record, TypeFlags::Stripped));
  EXPECT_TRUE(Has(Member("Core.Unused", "Run").record, MemberFlags::Stripped));
  EXPECT_TRUE(Has(Type("Ui.Button").record, TypeFlags::Stripped));
}

TEST_F(StrippedTest, PlansFollowThePlayer) {
  Build();
  options.stripped_folder = TestAssembly("plain");
  Build();
  EXPECT_EQ(planned, Strings({"Core", "Ui"}));
  const FoundMember first = Member("Core.Dice", "Range");
  EXPECT_FALSE(Has(first.record, MemberFlags::Stripped));
  EXPECT_EQ(first.plan.member(first.index + 1).ordinal(), 1);
}

TEST_F(StrippedTest, TheWrongFolderFails) {
  options.stripped_folder = scratch;
  EXPECT_THAT(BuildFailure(), testing::HasSubstr("a stripped copy of none"));
}

}  // namespace
}  // namespace zmeta
