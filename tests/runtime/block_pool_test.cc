// Random requests, as Lua makes them, against a list of the blocks that are in use.
#include "runtime/lua/heaps/block_pool.h"

#include <gtest/gtest.h>
#include <malloc.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#ifdef __EMSCRIPTEN__
#define mallinfo2 mallinfo
#endif

namespace zmeta::lua {
namespace {

struct Block {
  unsigned char* bytes;
  size_t size;
  unsigned char filling;
};

class BlockPoolTest : public testing::Test {
 protected:
  void Resize(Block& block, size_t size) {
    const size_t kept = std::min(block.size, size);
    const auto is_filling = [&](unsigned char byte) { return byte == block.filling; };
    ASSERT_TRUE(std::all_of(block.bytes, block.bytes + block.size, is_filling));
    block.bytes =
        static_cast<unsigned char*>(BlockPool::Reallocate(&pool_, block.bytes, block.size, size));
    block.size = size;
    ASSERT_EQ(block.bytes == nullptr, size == 0);
    ASSERT_EQ(reinterpret_cast<uintptr_t>(block.bytes) % alignof(double), 0);
    ASSERT_TRUE(std::all_of(block.bytes, block.bytes + kept, is_filling));
    block.filling = static_cast<unsigned char>(random_());
    std::fill_n(block.bytes, size, block.filling);
  }

  std::mt19937 random_{7};  // NOLINT(cert-msc*): the test must repeat.
  BlockPool pool_;
};

TEST_F(BlockPoolTest, NoBlockLosesItsBytes) {
  std::vector<Block> blocks(5000);
  // Each round favours other sizes, so that pages empty and then serve another size.
  for (const size_t largest : {40, 300, 1, 100, 2000, 16}) {
    for (int i = 0; i < 10000; ++i) Resize(blocks[random_() % blocks.size()], random_() % largest);
  }
  for (Block& block : blocks) Resize(block, 0);
}

TEST_F(BlockPoolTest, GivesEmptySegmentsBack) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer owns the allocator";
#endif
  std::vector<Block> blocks(100000);
  const size_t before = mallinfo2().uordblks;
  for (Block& block : blocks) Resize(block, 64);
  EXPECT_GT(mallinfo2().uordblks, before + 64 * blocks.size());
  EXPECT_LT(mallinfo2().uordblks, before + 72 * blocks.size());
  std::shuffle(blocks.begin(), blocks.end(), random_);
  for (Block& block : blocks) Resize(block, 0);
  EXPECT_LT(mallinfo2().uordblks, before + (150 << 10));
}

}  // namespace
}  // namespace zmeta::lua
