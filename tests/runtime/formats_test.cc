// The plans of every released format give the same answers.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "schema/model/operators.h"
#include "schema/model/xlua_rules.h"
#include "tests/fuzz/hostless_binder.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

class Formats : public testing::TestWithParam<uint32_t> {
 protected:
  Member* ByKey(std::string_view key) {
    return FindBySignatureKey(binder, circle, Scope::kInstance, key);
  }

  fuzz::HostlessBinder state{
      PlanSource::OfFolder("tests/schema/v" + std::to_string(GetParam()), /*copies=*/false)};
  Binder& binder = state.binder;
  Type& point = *binder.FindType("Shapes.Point");
  Type& circle = *binder.FindType("Shapes.Circle");
};

TEST_P(Formats, TheFixtureIsOfThatFormat) { EXPECT_EQ(point.plan().format_version(), GetParam()); }

TEST_P(Formats, ATypeHasJustItsOperators) {
  for (size_t i = 0; i < kOperators.size(); ++i) {
    const bool is_addition = kOperators[i].symbol == "+";
    EXPECT_EQ(HasOperator(point, i), is_addition);
    EXPECT_EQ(OperatorsOf(point) == 1U << i, is_addition);
    EXPECT_EQ(FindOperator(binder, point, i).size(), is_addition ? 1 : 0);
  }
  EXPECT_EQ(OperatorsOf(circle), 0);
  EXPECT_TRUE(xlua_rules::FindIndexers(binder, circle, /*is_write=*/false).empty());
}

TEST_P(Formats, AKeyFindsItsMethodEvenUnderAnAlias) {
  for (const char* key : {"Move(System.Int32)", "Move(Shapes.Point&,System.Int32&)",
                          "Convert`1(Shapes.Shape`1+Style[TOther[]],System.Int32)",
                          "Paint(System.Byte*,System.Int32[,],Shapes.Sides[])"}) {
    ASSERT_NE(ByKey(key), nullptr) << key;
    EXPECT_EQ(SignatureKeyOf(*ByKey(key)), key);
  }
}

TEST_P(Formats, AKeyMustMatchToItsEnd) {
  for (const char* key : {"Move()", "Move(System.Int3)", "Move(System.Int322)", "Move(TUnit)",
                          "Move(System.Int32))", "Move(Shapes.Point&)", "Move(System.Int32&)"}) {
    EXPECT_EQ(ByKey(key), nullptr) << key;
  }
}

INSTANTIATE_TEST_SUITE_P(All, Formats, testing::Range(1U, kFormatVersion + 1));

TEST(Format2, EveryTypeMustHaveTraits) {
  const std::vector<uint8_t> bytes = ReadBytes("tests/schema/v2/Shapes.zmeta");
  const auto* traits = fb::GetPlan(bytes.data())->type_traits();
  EXPECT_THAT([&] { Plan("Shapes", Forge(bytes, traits, 0, traits->size() - 1)); },
              testing::ThrowsMessage<PlanError>(testing::HasSubstr("differ in number")));

  const std::vector<uint8_t> old = ReadBytes("tests/schema/v1/Shapes.zmeta");
  const auto* root = flatbuffers::GetRoot<flatbuffers::Table>(old.data());
  const uint8_t* version = root->GetAddressOf(fb::Plan::VT_FORMAT_VERSION);
  EXPECT_THAT([&] { Plan("Shapes", Forge(old, version, 0, 2U)); },
              testing::ThrowsMessage<PlanError>(testing::HasSubstr("lacks its types' traits")));
}

}  // namespace
}  // namespace zmeta
