// ToUtf16 has a decoder of its own. The library behind ToValidUtf8 is the judge of it.
#include "platform/text.h"

#include <gtest/gtest.h>

#include <string>

namespace zmeta {
namespace {

TEST(Text, IsDecodedToUtf16) {
  std::u16string buffer;
  EXPECT_EQ(ToUtf16("a\u00E9b\u4E2D\U0001F600\U0010FFFF", buffer),
            u"a\u00E9b\u4E2D\U0001F600\U0010FFFF");
}

TEST(Text, FaultsAreReplacedAsTheLibraryDoes) {
  // These lie on both sides of each limit of UTF-8.
  const std::string bytes =
      "\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5\xF8";
  const size_t square = bytes.size() * bytes.size();
  std::u16string wide;
  std::string narrow;
  for (size_t number = 0; number < square * square; ++number) {
    std::string text;
    for (size_t rest = number; text.size() < 4; rest /= bytes.size()) {
      text += bytes[rest % bytes.size()];
      ASSERT_EQ(ToUtf8(ToUtf16(text, wide), narrow), ToValidUtf8(text));
    }
  }
}

}  // namespace
}  // namespace zmeta
