#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "builder/metadata/image.h"
#include "builder/metadata/input_limits.h"
#include "builder/metadata/streams.h"
#include "tests/metadata/describe.h"
#include "tests/metadata/find_row.h"
#include "tests/metadata/image_editor.h"
#include "tests/metadata/sample_dll.h"
#include "tests/metadata/signatures_dll.h"

namespace zmeta::metadata {
namespace {

using Blob = std::vector<uint8_t>;

// Empty if the whole file can be read. Any other exception fails the test.
std::string ErrorOf(const Blob& file) {
  try {
    if (const auto image = Image::Open(file)) Describe(*image);
    return "";
  } catch (const MetadataError& error) {
    return error.what();
  }
}

std::vector<Blob> Fixtures() {
  ImageEditor indirect(SampleDll());
  indirect.AddPointerTables();
  return {Blob(SampleDll().begin(), SampleDll().end()),
          Blob(SignaturesDll().begin(), SignaturesDll().end()), indirect.Write({})};
}

TEST(Damage, EveryTruncation) {
  for (const Blob& file : Fixtures()) {
    const Bytes metadata = FindMetadata(file).value();
    const auto needed = metadata.data() - file.data() + std::ssize(metadata);
    // Shorter than "MZ" is no PE file. Each copy is exact, so that ASan sees any read past it.
    for (ptrdiff_t size = 2; size <= std::ssize(file); ++size) {
      ASSERT_EQ(ErrorOf({file.begin(), file.begin() + size}).empty(), size >= needed) << size;
    }
  }
}

TEST(Damage, SeededByteChanges) {
  std::mt19937 random(335);
  for (const Blob& file : Fixtures()) {
    int refused = 0;
    for (size_t offset = 0; offset < file.size(); ++offset) {
      Blob changed = file;
      changed[offset] ^= 1 + random() % 255;
      if (offset % 2 == 0) changed[random() % file.size()] = 0xFF;
      if (!ErrorOf(changed).empty()) ++refused;
    }
    EXPECT_GT(refused, 100);
  }
}

std::string ErrorWith(Token row, std::string_view column, uint32_t value) {
  ImageEditor editor(SampleDll());
  editor.cell(row, column) = value;
  return ErrorOf(editor.Write({}));
}

std::string ErrorWithBlob(Token row, std::string_view column, const Blob& blob) {
  ImageEditor editor(SampleDll());
  editor.cell(row, column) = editor.AddBlob(blob);
  return ErrorOf(editor.Write({}));
}

TEST(Damage, MessagesNameTheCellAndTheReason) {
  constexpr Token kType{Table::kTypeDef, 2};
  EXPECT_EQ(ErrorWith(kType, "TypeName", 60000),
            "TypeDef row 2, TypeName: offset 60000 is outside the #Strings heap");
  EXPECT_EQ(ErrorWith(kType, "Extends", 999 << 2 | 1),
            "TypeDef row 2, Extends: TypeRef has no row 999");
  EXPECT_EQ(ErrorWith(kType, "Extends", 1 << 2 | 3),
            "TypeDef row 2, Extends: tag 3 names no table");
  EXPECT_EQ(ErrorWith(kType, "FieldList", 999),
            "TypeDef row 1, FieldList: the list ends at 999, past its table");
}

TEST(Damage, TypesNestedInThemselves) {
  EXPECT_EQ(ErrorWith({Table::kTypeRef, 1}, "ResolutionScope", 1 << 2 | 3),
            "TypeRef row 1: is nested in itself, or more than 64 deep");

  ImageEditor definitions(SampleDll());
  definitions.rows(Table::kNestedClass) = {{2, 3}, {3, 2}};
  EXPECT_EQ(ErrorOf(definitions.Write({})),
            "TypeDef row 2: is nested in itself, or more than 64 deep");

  ImageEditor exports(SampleDll());
  exports.rows(Table::kExportedType) = {{0, 0, 0, 0, 1 << 2 | 2}};
  EXPECT_EQ(ErrorOf(exports.Write({})),
            "ExportedType row 1: is nested in itself, or more than 64 deep");
}

TEST(Damage, EndlessSignatures) {
  const auto error = [](const Blob& blob) {
    return ErrorWithBlob({Table::kTypeSpec, 1}, "Signature", blob);
  };
  Blob arrays(kMaxSignatureDepth, 0x1D);
  EXPECT_EQ(error(arrays), "TypeSpec row 1, Signature: types nest more than 64 deep");
  arrays.back() = 0x08;
  EXPECT_EQ(error(arrays), "");
  EXPECT_EQ(error({0x12, 1 << 2 | 2}), "TypeSpec row 1, Signature: a class is named by a TypeSpec");
  EXPECT_EQ(error({0x15, 0x12, 1 << 2 | 1, 0xDF, 0xFF, 0xFF, 0xFF, 0x08}),
            "TypeSpec row 1, Signature: ends early");
}

TEST(Damage, EndlessAttributes) {
  const auto image = Image::Open(SampleDll());
  const Token row = FindRow<Field>(*image, "Boxes").custom_attributes()[0].token();
  const std::string where = "CustomAttribute row " + std::to_string(row.row) + ", Value: ";

  Blob boxes = {0x01, 0x00, 0x01, 0x00, 0x54, 0x51, 0x01, 'A'};
  boxes.resize(1000, 0x51);
  EXPECT_EQ(ErrorWithBlob(row, "Value", boxes), where + "values nest more than 32 deep");

  Blob array = {0x01, 0x00, 0x01, 0x00, 0x54, 0x1D, 0x05, 0x01, 'A', 0xFF, 0xFF, 0xFF, 0x7F};
  EXPECT_EQ(ErrorWithBlob(row, "Value", array), where + "ends early");
  array.resize(2 * kMaxAttributeValues);
  EXPECT_EQ(ErrorWithBlob(row, "Value", array), where + "more than 65536 values");
}

}  // namespace
}  // namespace zmeta::metadata
