// What the seam promises on every system. tools/cross runs this on the others.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>

#include "platform/library.h"
#include "platform/mapped_file.h"
#include "platform/process.h"
#include "platform/publishing.h"
#include "platform/reserved_memory.h"
#include "platform/stack.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Files : public testing::Test {
 protected:
  Files() {
    fs::remove_all(folder_);
    fs::create_directories(folder_);
  }

  fs::path Write(const char* name, std::string_view text) const {
    WriteNewFile(folder_ / name, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
    SyncToDisk(folder_ / name);
    return folder_ / name;
  }

  const fs::path folder_ = testing::TempDir() + "pläne 計画 🎲";
};

std::string TextOf(const MappedFile& file) { return {file.bytes().begin(), file.bytes().end()}; }

TEST_F(Files, AreMappedAsWritten) {
  EXPECT_EQ(TextOf(MappedFile(Write("é🎲", "a\r\nb\n\x1a."))), "a\r\nb\n\x1a.");
  EXPECT_EQ(fs::directory_iterator(folder_)->path().filename().u32string(), U"é🎲");
  EXPECT_EQ(TextOf(MappedFile(Write("empty", ""))), "");
}

TEST_F(Files, AreMappedFromAnyByte) {
  const fs::path path = Write("long", std::string(70001, '.') + "middle end");
  EXPECT_EQ(TextOf(MappedFile(path, {.offset = 70001, .length = 6})), "middle");
  EXPECT_EQ(TextOf(MappedFile(path, {.offset = 70008})), "end");
  EXPECT_THROW(MappedFile(path, {.offset = 70008, .length = 4}), std::system_error);
  EXPECT_THROW(MappedFile(-1, {}), std::system_error);
}

TEST_F(Files, AreNamedInErrors) {
  const auto names = [](const char* name) {
    return ThrowsMessage<std::system_error>(HasSubstr(name));
  };
  EXPECT_THAT([&] { const MappedFile file(folder_ / "ábsent"); }, names("ábsent"));
  EXPECT_THAT([&] { const MappedFile file(folder_); }, names("pläne 計画"));
  Write("táken", "1");
  EXPECT_THAT([&] { Write("táken", "2"); }, names("táken"));
  EXPECT_THAT([&] { RenameOver(folder_ / "ábsent", folder_ / "táken"); }, names("táken"));
  EXPECT_EQ(TextOf(MappedFile(folder_ / "táken")), "1");
}

TEST_F(Files, CanBeReplacedWhileMapped) {
  const fs::path plan = Write("plan", "first");
  const MappedFile first(plan);
  RenameOver(Write("plan.new", "second"), plan);
  const MappedFile second(plan);
  RenameOver(Write("plan.new", "third"), plan);
  EXPECT_EQ(TextOf(first), "first");
  EXPECT_EQ(TextOf(second), "second");
  EXPECT_EQ(TextOf(MappedFile(plan)), "third");
}

TEST_F(Files, HaveOneWriterAtATime) {
  std::atomic<int> overlaps = 0;
  std::atomic<int> holders = 0;
  const auto contend = [&](const fs::path& spelling) {
    for (int round = 0; round < 20; ++round) {
      const FolderLock lock(spelling);
      if (++holders > 1) ++overlaps;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      --holders;
    }
  };
  std::thread other(contend, folder_ / ".");
  contend(folder_);
  other.join();
  EXPECT_EQ(overlaps, 0);
  EXPECT_TRUE(fs::is_empty(folder_));
}

TEST(ReservedMemory, ReadsAsZerosAndCanBeWritten) {
  constexpr size_t kSize = 64 << 20;
  const ReservedMemory memory(kSize);
  volatile std::byte* last = memory.data() + kSize - 1;
  EXPECT_EQ(std::byte{*last}, std::byte{0});
  *last = std::byte{7};
  EXPECT_EQ(std::byte{*last}, std::byte{7});
}

TEST(Library, FindsWhatAnotherModuleExports) {
  const auto length =
      reinterpret_cast<size_t (*)(const char*)>(Library::OfProcess().Find("strlen"));
  ASSERT_NE(length, nullptr);
  EXPECT_EQ(length("four"), 4U);
  EXPECT_EQ(Library::OfProcess().Find("nothing_has_this_name"), nullptr);
  EXPECT_THAT([] { Library::Load("nö such library"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("nö such library")));
}

int RecurseWhileThereIsRoom() {
  volatile char frame[4096] = {1};
  return StackHasRoom() ? RecurseWhileThereIsRoom() + frame[0] : 0;
}

TEST(Stack, RunsOutOfRoomBeforeItOverflows) {
  int depth = 0;
  std::thread([&] { depth = RecurseWhileThereIsRoom(); }).join();
  EXPECT_GT(depth, 10);
}

TEST(Environment, IsOverwritten) {
  SetEnvironment("ZMETA_TEST_VARIABLE", "old");
  SetEnvironment("ZMETA_TEST_VARIABLE", "new");
  EXPECT_STREQ(std::getenv("ZMETA_TEST_VARIABLE"), "new");
}

}  // namespace
}  // namespace zmeta
