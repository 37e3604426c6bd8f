#include "schema/model/tables.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "schema/model/short_list.h"

namespace zmeta {
namespace {

TEST(Arena, KeepsItsContentsAcrossBlocksOfAnySize) {
  Arena arena;
  std::vector<std::span<uint32_t>> arrays;
  for (const size_t count : {0, 1, 3, 50'000, 50'000, 1'000'000, 7}) {
    arrays.push_back(arena.NewArray<uint32_t>(count));
    EXPECT_EQ(reinterpret_cast<uintptr_t>(arrays.back().data()) % 8, 0);
    std::fill(arrays.back().begin(), arrays.back().end(), count);
  }
  for (const auto array : arrays) {
    EXPECT_EQ(std::count(array.begin(), array.end(), array.size()), array.size());
  }
  EXPECT_THROW(arena.NewArray<uint64_t>(SIZE_MAX / 4), std::bad_alloc);
}

TEST(ArenaMap, ValuesStayInPlaceAsItGrows) {
  constexpr int kCount = 5000;
  Arena arena;
  ArenaMap<std::pair<int, int>, int> map(arena);
  EXPECT_EQ(map.Find({0, 0}), nullptr);
  std::vector<int*> places;
  for (int i = 0; i < kCount; ++i) places.push_back(&map.Set({i, i + 1}, i));
  for (int i = 0; i < kCount; ++i) {
    ASSERT_EQ(map.Find({i, i + 1}), places[i]);
    ASSERT_EQ(*places[i], i);
    ASSERT_EQ(map.Find({i + 1, i}), nullptr);
  }
  EXPECT_EQ(&map.Set({0, 1}, 9), places[0]);
  EXPECT_EQ(*places[0], 9);
}

TEST(SideTable, KeepsItsValuesAsItGrows) {
  struct Key {
    uint32_t id;
  };
  SideTable<Key, int> table;
  int first = 0;
  int second = 0;
  EXPECT_EQ(table.Find({3}), nullptr);
  table.Set({3}, &first);
  table.Set({1'000'000}, &second);
  EXPECT_EQ(table.Find({3}), &first);
  EXPECT_EQ(table.Find({1'000'000}), &second);
  EXPECT_EQ(table.Find({999'999}), nullptr);
  EXPECT_EQ(table.Find({1'000'001}), nullptr);
}

TEST(ShortList, GoesOnPastItsRoomAgainAfterClear) {
  ShortList<int, 2> list;
  for (const int first : {10, 20}) {
    list.clear();
    std::vector<int> expected;
    for (int item = first; item < first + 5; ++item) {
      list.push_back(item);
      expected.push_back(item);
      EXPECT_EQ(list.back(), item);
      EXPECT_EQ(std::vector<int>(list.begin(), list.end()), expected);
    }
  }
}

}  // namespace
}  // namespace zmeta
