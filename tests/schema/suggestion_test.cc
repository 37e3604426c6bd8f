#include "schema/suggestion.h"

#include <gtest/gtest.h>

#include <vector>

namespace zmeta {
namespace {

std::string_view Nearest(std::string_view wrong, const std::vector<std::string_view>& candidates) {
  return NearestName(wrong, candidates);
}

TEST(SuggestionTest, EachKindOfSlipIsOneEdit) {
  for (const char* wrong : {"Cont", "Coutn", "Coumt", "Countt", "COUNT"}) {
    EXPECT_EQ(Nearest(wrong, {"Clear", "Count", "Contains"}), "Count") << wrong;
  }
}

TEST(SuggestionTest, AFarNameIsNotSuggested) {
  EXPECT_EQ(Nearest("Size", {"Sign", "Count"}), "");
  EXPECT_EQ(Nearest("w", {"x", "y", ""}), "");
  EXPECT_EQ(Nearest("Count", {"Count"}), "");
  EXPECT_EQ(Nearest("", {}), "");
}

TEST(SuggestionTest, OrderDoesNotMatter) {
  EXPECT_EQ(Nearest("Item", {"Item2", "Item1"}), "Item1");
  EXPECT_EQ(Nearest("Item", {"Item1", "Item2"}), "Item1");
  EXPECT_EQ(Nearest("Positon", {"Posited", "Position", "Posit"}), "Position");
}

}  // namespace
}  // namespace zmeta
