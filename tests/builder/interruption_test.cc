// Builds that cannot finish, or that meet another.
#include <csignal>

#include "tests/builder/command_fixture.h"

namespace zmeta {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A limit on the size of files stops a build at a known byte. It fails the write, as a full disk
// does, if SIGXFSZ is ignored, and otherwise ends the process with no chance to tidy up.
class InterruptionTest : public CommandFixture {
 protected:
  static constexpr size_t kLimitUnit = 512;

  void SetUp() override {
    ASSERT_EQ(ZmetaBuild(edited), 0);
    after = ReadFolder(options.output);
    for (const auto& [name, bytes] : after) {
      if (name.ends_with(kPlanExtension)) largest_plan = std::max(largest_plan, bytes.size());
    }
    ASSERT_EQ(ZmetaBuild(plain), 0);
    before = ReadFolder(options.output);
    ASSERT_TRUE(before != after);
  }

  std::string Arguments(std::string_view core) const {
    return "--no-system-references -r tests/fuzz/core --force --pack '" +
           (options.output / "all.zpak").string() + "' " + TestAssembly(core).string() + " " +
           TestAssembly("plain_ui/Ui.dll").string();
  }

  int BuildWithRoom(size_t bytes, const std::string& more_setup) {
    return Shell(more_setup + "ulimit -c 0; ulimit -f " + std::to_string(bytes / kLimitUnit) + ";" +
                 BuildCommand(edited));
  }

  const std::string plain = Arguments("plain/Core.dll");
  const std::string edited = Arguments("edited/Core.dll");
  FileContents before;
  FileContents after;
  size_t largest_plan = 0;
};

TEST_F(InterruptionTest, AFullDiskChangesNoPlanAndLeavesNothingBehind) {
  for (size_t room = kLimitUnit; room < largest_plan; room += 3 * kLimitUnit) {
    EXPECT_EQ(BuildWithRoom(room, "trap '' XFSZ;"), 1);
    EXPECT_THAT(err, AllOf(HasSubstr(options.output.string()), HasSubstr("File too large")));
    EXPECT_TRUE(ReadFolder(options.output) == before) << room;
  }
}

TEST_F(InterruptionTest, ADiskTooFullForThePackLeavesTheOldPack) {
  EXPECT_EQ(BuildWithRoom(largest_plan + kLimitUnit, "trap '' XFSZ;"), 1);
  EXPECT_THAT(err, HasSubstr("all.zpak: File too large"));
  after["all.zpak"] = before["all.zpak"];
  EXPECT_TRUE(ReadFolder(options.output) == after);
}

TEST_F(InterruptionTest, AKilledBuildLeavesTheOldFilesAndTheNextTidiesUp) {
  for (size_t room = kLimitUnit; room < largest_plan; room += 3 * kLimitUnit) {
    EXPECT_EQ(BuildWithRoom(room, ""), 128 + SIGXFSZ);
    FileContents left = ReadFolder(options.output);
    EXPECT_GT(std::erase_if(left, [](const auto& file) { return file.first.ends_with(".ztmp"); }),
              0);
    EXPECT_TRUE(left == before) << room;
  }
  EXPECT_EQ(ZmetaBuild(edited), 0);
  EXPECT_TRUE(ReadFolder(options.output) == after);
}

TEST_F(InterruptionTest, ABuildKilledBetweenTwoRenamesIsNoticedAndMended) {
  const std::string verify = "verify '" + options.output.string() + "'";
  WriteFile(options.output / "Core.zmeta", after["Core.zmeta"]);
  EXPECT_EQ(Zmeta(verify), 1);
  EXPECT_THAT(out, HasSubstr("another build"));
  std::string unforced = edited;
  EXPECT_EQ(ZmetaBuild(unforced.erase(unforced.find("--force"), 7)), 0);
  EXPECT_TRUE(ReadFolder(options.output) == after);
}

TEST_F(InterruptionTest, TwoProcessesLeaveAllOfOnesWork) {
  for (int round = 0; round < 10; ++round) {
    EXPECT_EQ(Shell(BuildCommand(plain) + " & " + BuildCommand(edited) + " && wait $!"), 0) << err;
    const FileContents left = ReadFolder(options.output);
    EXPECT_TRUE(left == before || left == after);
  }
}

}  // namespace
}  // namespace zmeta
