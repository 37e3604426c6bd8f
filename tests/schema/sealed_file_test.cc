#include "schema/sealed_file.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <optional>
#include <random>

#include "tests/schema/describe.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

using Bytes = std::vector<uint8_t>;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Bytes PlanBytes() { return ReadBytes("tests/schema/v1/Shapes.zmeta"); }
Bytes CatalogBytes() { return ReadBytes("tests/schema/v1/catalog.zcat"); }

std::string ReadPlan(std::span<const uint8_t> bytes) { return Describe(Plan("name", bytes)); }
std::string ReadCatalog(std::span<const uint8_t> bytes) {
  return Describe(Catalog("name", bytes), "Shapes.Circle", "Shapes");
}

auto Refusal(const char* cause) {
  return testing::ThrowsMessage<PlanError>(AllOf(StartsWith("name: "), HasSubstr(cause)));
}

struct Sample {
  // Absent if the file is refused.
  std::optional<std::string> TryRead(const Bytes& changed) const {
    try {
      return read(changed);
    } catch (const PlanError&) {
      return std::nullopt;
    }
  }

  Bytes bytes;
  std::string (*read)(std::span<const uint8_t>);
};

std::vector<Sample> Samples() {
  return {{PlanBytes(), ReadPlan},
          {CatalogBytes(), ReadCatalog},
          {ReadBytes("tests/schema/v2/Shapes.zmeta"), ReadPlan},
          {ReadBytes("tests/schema/v2/catalog.zcat"), ReadCatalog}};
}

TEST(SealedFile, RefusesEveryTruncation) {
  for (const Sample& sample : Samples()) {
    for (size_t size = 0; size < sample.bytes.size(); ++size) {
      // A copy of its own, so that a sanitizer sees any read past the end.
      ASSERT_FALSE(sample.TryRead({sample.bytes.data(), sample.bytes.data() + size})) << size;
    }
  }
}

TEST(SealedFile, RefusesTrailingBytes) {
  for (Sample& sample : Samples()) {
    for (int extra = 1; extra <= 16; ++extra) {
      sample.bytes.push_back(0);
      ASSERT_FALSE(sample.TryRead(sample.bytes)) << extra;
    }
  }
}

TEST(SealedFile, AChangeToAnyByteIsRefusedOrChangesNothing) {
  std::mt19937 random(2);
  for (const Sample& sample : Samples()) {
    const std::string original = sample.read(sample.bytes);
    for (size_t offset = 0; offset < sample.bytes.size(); ++offset) {
      Bytes changed = sample.bytes;
      changed[offset] ^= 1 + random() % 255;
      ASSERT_TRUE(sample.TryRead(changed).value_or(original) == original) << offset;
    }
  }
}

// Anything but a PlanError, a crash above all, fails the test.
TEST(SealedFile, WrongContentsUnderRightChecksumsAreReadOrRefused) {
  std::mt19937 random(3);
  for (const Sample& sample : Samples()) {
    int read = 0, refused = 0;
    for (int round = 0; round < 10000; ++round) {
      Bytes changed = sample.bytes;
      for (int i = 0; i <= round % 3; ++i) changed[random() % changed.size()] = random();
      ++(sample.TryRead(Reseal(changed)) ? read : refused);
    }
    EXPECT_GT(read, 500);
    EXPECT_GT(refused, 500);
  }
}

TEST(SealedFile, ChecksABlockOnlyWhenItIsRead) {
  Bytes bytes = CatalogBytes();
  bytes.resize(3 * kBlockSize);
  bytes = Seal(bytes);
  bytes[2 * kBlockSize] ^= 1;
  const SealedFile file("name", bytes, kCatalogIdentifier);
  const auto payload = std::span<const uint8_t>(bytes).first(3 * kBlockSize);
  EXPECT_EQ(file.At(payload, 2 * kBlockSize - 1), 0);
  EXPECT_THAT([&] { file.Slice(payload, 2 * kBlockSize - 1, 2); }, Refusal("block 2"));
  EXPECT_THAT([&] { file.CheckEveryBlock(); }, Refusal("block 2"));
}

TEST(SealedFile, NoticesBlocksThatChangedPlacesWithTheirChecksums) {
  Bytes bytes = CatalogBytes();
  bytes.resize(3 * kBlockSize);
  bytes.back() = 1;
  bytes = Seal(bytes);
  std::swap_ranges(&bytes[kBlockSize], &bytes[2 * kBlockSize], &bytes[2 * kBlockSize]);
  std::swap_ranges(bytes.end() - 8, bytes.end() - 4, bytes.end() - 4);
  const SealedFile file("name", bytes, kCatalogIdentifier);
  EXPECT_THAT([&] { file.CheckEveryBlock(); }, Refusal("block 1"));
}

TEST(SealedFile, FindsItsChecksumsAtSizesAroundABlock) {
  for (size_t size = 2 * kBlockSize - 9; size <= 2 * kBlockSize + 9; ++size) {
    Bytes bytes = CatalogBytes();
    bytes.resize(size);
    bytes = Seal(bytes);
    EXPECT_NO_THROW(SealedFile("name", bytes, kCatalogIdentifier).CheckEveryBlock()) << size;
  }
}

TEST(SealedFile, RefusesAnEmptyFile) {
  EXPECT_THAT([] { ReadPlan({}); }, Refusal("is empty"));
}

TEST(SealedFile, RefusesAWrongIdentifier) {
  EXPECT_THAT([] { ReadPlan(CatalogBytes()); }, Refusal("is not a zmeta plan"));
  EXPECT_THAT([] { ReadCatalog(PlanBytes()); }, Refusal("is not a zmeta catalog"));
}

TEST(SealedFile, RefusesANewerVersionAndNamesBoth) {
  for (const Sample& sample : Samples()) {
    // The version is the first field of either root.
    const uint8_t* version = flatbuffers::GetRoot<flatbuffers::Table>(sample.bytes.data())
                                 ->GetAddressOf(fb::Plan::VT_FORMAT_VERSION);
    const std::string cause = "format version " + std::to_string(kFormatVersion + 1) +
                              ", and this zmeta reads versions 1 to " +
                              std::to_string(kFormatVersion);
    EXPECT_THAT([&] { sample.read(Forge(sample.bytes, version, 0, kFormatVersion + 1)); },
                Refusal(cause.c_str()));
  }
}

TEST(SealedFile, NeedsAlignmentToFourBytesAndNoMore) {
  for (const Sample& sample : Samples()) {
    for (const size_t shift : {4, 12, 2}) {
      Bytes padded(shift);
      padded.insert(padded.end(), sample.bytes.begin(), sample.bytes.end());
      const auto read = [&] { return sample.read(std::span(padded).subspan(shift)); };
      if (shift % 4 == 0) {
        EXPECT_TRUE(read() == sample.read(sample.bytes));
      } else {
        EXPECT_THAT(read, Refusal("is not aligned"));
      }
    }
  }
}

}  // namespace
}  // namespace zmeta
