#include "runtime/api/own_lua.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace zmeta {
namespace {

struct Block {
  bool HoldsItsFill(size_t count) const {
    return std::all_of(bytes, bytes + count, [&](uint8_t byte) { return byte == fill; });
  }

  uint8_t* bytes = nullptr;
  size_t size = 0;
  uint8_t fill = 0;
};

TEST(LuaHeap, KeepsEveryBlockAlignedAndIntact) {
  LuaHeap heap;
  std::mt19937 random(1);
  std::vector<Block> blocks(2000);
  for (int step = 0; step < 100'000; ++step) {
    Block& block = blocks[random() % blocks.size()];
    // Spells of freeing empty whole pages.
    const bool frees = random() % 8 < (step / 10'000 % 2 == 0 ? 1U : 7U);
    const size_t size = frees ? 0 : 1 + random() % 200;
    ASSERT_TRUE(block.HoldsItsFill(block.size)) << "step " << step;
    block.bytes = static_cast<uint8_t*>(LuaHeap::Reallocate(&heap, block.bytes, block.size, size));
    ASSERT_EQ(block.bytes == nullptr, frees);
    ASSERT_EQ(reinterpret_cast<uintptr_t>(block.bytes) % alignof(double), 0U);
    ASSERT_TRUE(block.HoldsItsFill(std::min(block.size, size))) << "step " << step;
    block.size = size;
    block.fill = static_cast<uint8_t>(step);
    std::fill_n(block.bytes, size, block.fill);
  }
  for (const Block& block : blocks) LuaHeap::Reallocate(&heap, block.bytes, block.size, 0);
}

TEST(OwnLua, ShowsWarningsOnlyWhileTheyAreOn) {
  const OwnLua lua;
  testing::internal::CaptureStderr();
  EXPECT_EQ(luaL_dostring(lua.get(), R"(
    warn("unseen") warn("@on") warn("in ", "two") warn("@", "off") warn("@off") warn("unseen"))"),
            LUA_OK);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "Lua warning: in two\nLua warning: @off\n");
}

}  // namespace
}  // namespace zmeta
