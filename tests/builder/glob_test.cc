#include "platform/glob.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace zmeta::planner {
namespace {

std::vector<std::string> Sequences(const std::vector<std::string>& parts, int longest) {
  if (longest == 0) return {""};
  std::vector<std::string> sequences = {""};
  for (const std::string& rest : Sequences(parts, longest - 1)) {
    for (const std::string& part : parts) sequences.push_back(part + rest);
  }
  return sequences;
}

TEST(Glob, AgreesWithTheCLibrary) {
  const std::vector<std::string> names = Sequences({"a", "c", "*", "]", "-"}, 3);
  for (const std::string& glob :
       Sequences({"a", "c", "*", "?", "\\*", "[a-b]", "[!a]", "[]c]", "[a-]"}, 4)) {
    for (const std::string& name : names) {
      ASSERT_EQ(MatchesGlob(glob, name), fnmatch(glob.c_str(), name.c_str(), 0) == 0)
          << glob << " on " << name;
    }
  }
}

TEST(Glob, TakesAnUnclosedBracketLiterally) {
  EXPECT_TRUE(MatchesGlob("*[]", "Int32[]"));
  EXPECT_FALSE(MatchesGlob("[a", "a"));
}

}  // namespace
}  // namespace zmeta::planner
