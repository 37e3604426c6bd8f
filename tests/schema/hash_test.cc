#include "schema/hash.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <vector>

namespace zmeta {
namespace {

// Every index that the table offers for a hash, in the order offered.
std::vector<uint32_t> Offered(const std::vector<fb::Bucket>& table, uint32_t hash) {
  std::vector<uint32_t> indices;
  const uint32_t found = ProbeHashTable(
      table.size(), hash, [&](uint32_t place) -> const fb::Bucket& { return table.at(place); },
      [&](uint32_t index) {
        indices.push_back(index);
        return false;
      });
  EXPECT_EQ(found, kAbsent);
  return indices;
}

TEST(Hash, IsXxh3) {
  EXPECT_EQ(HashBytes({}), 0x2D06800538D394C2U);
  EXPECT_EQ(HashName(""), 0x38D394C2U);
  EXPECT_EQ(HashName("abc"), 0x892F3950U);
}

TEST(HashTable, AgreesWithAMapOnRandomEntries) {
  std::mt19937 random(1);
  for (uint32_t round = 0; round < 600; ++round) {
    SCOPED_TRACE(round);
    // Besides even hashes: many equal ones, and a crowd at the end that must wrap around.
    const auto draw = [&]() -> uint32_t {
      if (round % 3 == 0) return random();
      return round % 3 == 1 ? random() & 0xF0000000 : ~(random() % 50);
    };
    std::vector<fb::Bucket> entries;
    std::map<uint32_t, std::vector<uint32_t>> model;
    for (uint32_t index = 0; index < round / 3; ++index) {
      model[entries.emplace_back(draw(), index).hash()].push_back(index);
    }
    for (int miss = 0; miss < 20; ++miss) model.try_emplace(draw());

    const auto table = BuildHashTable(entries);
    ASSERT_LE(entries.size() * 4, table.size() * 3);
    for (const auto& entry : model) ASSERT_EQ(Offered(table, entry.first), entry.second);
  }
}

TEST(HashTable, ReturnsTheFirstIndexThatIsConfirmed) {
  const auto table = BuildHashTable(std::vector<fb::Bucket>{{7, 10}, {7, 11}, {7, 12}});
  EXPECT_EQ(ProbeHashTable(
                table.size(), 7, [&](uint32_t place) -> const fb::Bucket& { return table[place]; },
                [](uint32_t index) { return index > 10; }),
            11U);
}

TEST(HashTable, ASearchEndsInAForgedTableWithNoEmptyPlace) {
  EXPECT_EQ(Offered({{1, 0}, {2, 1}, {1, 2}}, 1), (std::vector<uint32_t>{0, 2}));
}

}  // namespace
}  // namespace zmeta
