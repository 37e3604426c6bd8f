#include "schema/spelling.h"

#include <gmock/gmock.h>

#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

class Spelling : public testing::Test {
 protected:
  // The first member that the type declares under this name.
  const fb::Member& Member(const char* type_name, std::string_view name) const {
    const fb::Type& type = plan.type(plan.FindType(type_name));
    for (uint32_t position = 0;; ++position) {
      const fb::Member& member = plan.member(plan.member_index(type, position));
      if (plan.string(member.name()) == name) return member;
    }
  }

  std::string Key(const char* type_name, std::string_view name) const {
    const fb::Member& member = Member(type_name, name);
    return SpellSignatureKey(plan, member,
                             DeclaredNames(plan, plan.type(plan.FindType(type_name)), &member));
  }

  const std::vector<uint8_t> bytes = ReadBytes("tests/schema/v1/Shapes.zmeta");
  const Plan plan{"Shapes", bytes};
};

TEST_F(Spelling, KeysSpellParametersAsTypeToStringDoes) {
  EXPECT_EQ(Key("Shapes.Circle", "get_Area"), "get_Area()");
  EXPECT_EQ(Key("Shapes.Circle", "Move"), "Move(Shapes.Point&,System.Int32&)");
  EXPECT_EQ(Key("Shapes.Circle", "Paint"), "Paint(System.Byte*,System.Int32[,],Shapes.Sides[])");
  EXPECT_EQ(Key("Shapes.Shape`1", "Convert"), "Convert`1(Shapes.Shape`1+Style[TOther[]],TUnit)");
}

TEST_F(Spelling, GenericParametersTakeTheNamesGiven) {
  EXPECT_EQ(SpellSignatureKey(plan, Member("Shapes.Shape`1", "Convert"), {{"A[B]"}, {"C"}}),
            "Convert`1(Shapes.Shape`1+Style[C[]],A[B])");
}

TEST_F(Spelling, AGenericParameterWithNoNameIsAnError) {
  EXPECT_THAT([&] { SpellSignatureKey(plan, Member("Shapes.Shape`1", "Move"), {}); },
              testing::ThrowsMessage<PlanError>(testing::HasSubstr("parameter is unknown")));
}

TEST_F(Spelling, AnArrayOfItselfIsAnError) {
  constexpr size_t kIndexOffset = 4;
  const uint32_t array = plan.parameters(Member("Shapes.Circle", "Paint")).back().type();
  const auto forged = Forge(bytes, &plan.type_ref(array), kIndexOffset, array);
  EXPECT_THAT([&] { SpellType(Plan("Shapes", forged), array, {}); },
              testing::ThrowsMessage<PlanError>(testing::HasSubstr("before its element")));
}

TEST_F(Spelling, Ranks) {
  EXPECT_EQ(SpellRank(fb::TypeKind::Vector, 0), "[]");
  EXPECT_EQ(SpellRank(fb::TypeKind::Array, 1), "[*]");
  EXPECT_EQ(SpellRank(fb::TypeKind::Array, 3), "[,,]");
}

TEST_F(Spelling, Identities) {
  EXPECT_EQ(ToString(fb::Mvid(0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C)),
            "03020100-0504-0706-0809-0a0b0c0d0e0f");
  EXPECT_EQ(ToString(ToDigest(0x00A1'0000'0000'00FF)), "00a10000000000ff");
}

}  // namespace
}  // namespace zmeta
