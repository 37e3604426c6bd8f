#include <gtest/gtest.h>

#include <future>

#include "builder/metadata/image.h"
#include "tests/metadata/describe.h"
#include "tests/metadata/image_editor.h"
#include "tests/metadata/sample_dll.h"

namespace zmeta::metadata {
namespace {

std::string DescribeFile(Bytes file) { return Describe(*Image::Open(file)); }

std::string_view WhyNot(Bytes file) {
  std::string_view reason;
  EXPECT_EQ(Image::Open(file, &reason), nullptr);
  return reason;
}

// As far from a compiler's order as the same meaning allows.
ImageEditor Shuffled() {
  ImageEditor editor(SampleDll());
  editor.AddPointerTables();
  editor.Reverse(Table::kGenericParam);
  editor.Reverse(Table::kConstant);
  return editor;
}

TEST(Layout, TellsWhatElseAFileIs) {
  const uint8_t elf[] = {0x7F, 'E', 'L', 'F'};
  EXPECT_EQ(WhyNot({}), "not a PE file");
  EXPECT_EQ(WhyNot(elf), "not a PE file");

  ImageEditor editor(SampleDll());
  EXPECT_EQ(WhyNot(editor.Write({.native = true})), "a native PE file");
  EXPECT_EQ(WhyNot(editor.Write({.pe32_plus = true, .native = true})), "a native PE file");
  editor.rows(Table::kAssembly).clear();
  EXPECT_EQ(WhyNot(editor.Write({})), "a module without an assembly manifest");
}

TEST(Layout, EveryFormatReadsTheSame) {
  const std::string expected = DescribeFile(SampleDll());
  for (const ImageEditor& editor : {ImageEditor(SampleDll()), Shuffled()}) {
    EXPECT_EQ(DescribeFile(editor.Write({})), expected);
    EXPECT_EQ(DescribeFile(editor.Write({.pe32_plus = true})), expected);
    EXPECT_EQ(DescribeFile(editor.Write({.extra_data = true})), expected);
    EXPECT_EQ(DescribeFile(editor.Write({.wide = true})), expected);
  }
}

TEST(Layout, ThreadsShareTheIndexOfAnUnsortedTable) {
  const auto file = Shuffled().Write({});
  const auto image = Image::Open(file);
  auto other = std::async(std::launch::async, [&] { return Describe(*image); });
  const std::string own = Describe(*image);
  EXPECT_EQ(other.get(), own);
}

// A search that scanned its table would take 10^10 steps here, and time out.
TEST(Layout, ManyTypesInUnsortedTables) {
  constexpr uint32_t kTypes = 100000;
  ImageEditor editor(SampleDll());
  auto& types = editor.rows(Table::kTypeDef);
  const uint32_t first = types.size() + 1;
  types.resize(kTypes);
  for (uint32_t row = kTypes; row >= first; --row) {
    editor.rows(Table::kNestedClass).push_back({row, row % 2 + 2});
  }
  const auto file = editor.Write({.wide = true});
  const auto image = Image::Open(file);
  for (uint32_t row = first; row <= kTypes; ++row) {
    const auto type = image->Get<TypeDef>({Table::kTypeDef, row});
    ASSERT_EQ(type.enclosing_type().value().row(), row % 2 + 2);
    ASSERT_TRUE(type.methods().empty());
  }
}

}  // namespace
}  // namespace zmeta::metadata
