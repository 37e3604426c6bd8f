#include "schema/build_stamp.h"

#include <gtest/gtest.h>

#include <string>
#include <unordered_map>

#include "schema/hash.h"

namespace zmeta {
namespace {

using Verdict = BuildStamp::Verdict;

constexpr size_t kMarkerLength = std::u16string_view(u"zmeta build stamp 1:").size();

fb::Mvid MvidOf(uint32_t build) { return {1, 2, 3, build}; }

TEST(BuildStampTest, TwoNamesWithOneHashAreBothConfirmed) {
  std::unordered_map<uint32_t, std::string> names;
  std::string second;
  do {
    second = "Game" + std::to_string(names.size());
  } while (names.emplace(HashName(second), second).second);
  const std::string& first = names.at(HashName(second));

  BuildStamp stamp;
  stamp.Add(first, MvidOf(1));
  stamp.Add(second, MvidOf(2));
  EXPECT_EQ(stamp.Judge(first, MvidOf(1)), Verdict::kSameBuild);
  EXPECT_EQ(stamp.Judge(second, MvidOf(2)), Verdict::kSameBuild);
  EXPECT_EQ(stamp.Judge(second, MvidOf(3)), Verdict::kOtherBuild);
  EXPECT_EQ(stamp.Judge("Other", MvidOf(1)), Verdict::kNotListed);
}

TEST(BuildStampTest, DamagedTextIsNoStamp) {
  BuildStamp stamp;
  stamp.Add("Game", MvidOf(1));
  stamp.Add("Ui", MvidOf(2));
  const std::u16string text = stamp.ToText();
  const auto edited = [&](size_t position, std::u16string_view part) {
    return BuildStamp::Parse(std::u16string(text).replace(position, part.size(), part));
  };
  EXPECT_EQ(BuildStamp::Parse(text).value_or(BuildStamp()).ToText(), text);
  const std::u16string unpadded = text.substr(0, stamp.length_without_filler());
  EXPECT_EQ(BuildStamp::Parse(unpadded).value_or(BuildStamp()).ToText(), text);
  EXPECT_FALSE(BuildStamp::Parse(u""));
  EXPECT_FALSE(BuildStamp::Parse(text.substr(0, text.size() - 1)));
  EXPECT_FALSE(edited(0, u"Z"));
  for (const char16_t* wrong : {u"g", u":", u"/", u"A"}) {
    EXPECT_FALSE(edited(kMarkerLength + 1, wrong));
  }
  EXPECT_FALSE(edited(kMarkerLength, u"ffffffff"));  // Out of order.
}

}  // namespace
}  // namespace zmeta
