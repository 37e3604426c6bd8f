#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

class CommandLineTest : public testing::Test {
 protected:
  // Gives the exit code. A redirection among the arguments wins.
  int Zmeta(const std::string& arguments) {
    const std::string command = "builder/cli/zmeta >'" + (scratch / "out").string() + "' 2>'" +
                                (scratch / "err").string() + "' " + arguments;
    const int status = std::system(command.c_str());
    out = ReadText(scratch / "out");
    err = ReadText(scratch / "err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  static std::string ReadText(const fs::path& path) {
    const std::vector<uint8_t> bytes = ReadBytes(path);
    return {bytes.begin(), bytes.end()};
  }

  const fs::path scratch = testing::TempDir();
  const std::string plan = "tests/schema/v1/Shapes.zmeta";
  std::string out;
  std::string err;
};

TEST_F(CommandLineTest, InspectTakesAPlanATypeAndJson) {
  EXPECT_EQ(Zmeta("inspect " + plan), 0);
  EXPECT_THAT(out, StartsWith("Assembly: Shapes\n"));
  EXPECT_EQ(Zmeta("inspect " + plan + " --json Shapes.Point"), 0);
  EXPECT_THAT(out, StartsWith("{\n  \"name\": \"Shapes.Point\""));
  EXPECT_EQ(err, "");
}

TEST_F(CommandLineTest, VerifySaysOneLineIfAllIsWell) {
  EXPECT_EQ(Zmeta("verify tests/schema/v1 " + plan), 0);
  EXPECT_EQ(out, "3 plans verified\n");
  EXPECT_EQ(err, "");
}

TEST_F(CommandLineTest, FindingsGoToStandardOutput) {
  const std::string damaged = scratch / "Damaged.zmeta";
  std::vector<uint8_t> bytes = ReadBytes(plan);
  bytes[100] ^= 1;
  WriteBytes(damaged, bytes);
  EXPECT_EQ(Zmeta("verify '" + damaged + "' " + plan), 1);
  EXPECT_THAT(out, StartsWith(damaged + ": is damaged"));
  EXPECT_EQ(err, "zmeta: 1 finding in 2 plans\n");
}

TEST_F(CommandLineTest, AFailureIsOneAndNamesTheFile) {
  for (const std::string& arguments :
       {std::string("inspect absent"), "verify " + plan + " absent"}) {
    EXPECT_EQ(Zmeta(arguments), 1) << arguments;
    EXPECT_THAT(err, StartsWith("zmeta: absent: "));
    EXPECT_EQ(out, "");
  }
}

TEST_F(CommandLineTest, AReportThatCannotBeWrittenIsAFailure) {
  EXPECT_EQ(Zmeta("inspect " + plan + " >/dev/full"), 1);
  EXPECT_THAT(err, HasSubstr("cannot write"));
}

TEST_F(CommandLineTest, WrongUsageIsTwo) {
  for (const char* arguments : {"inspect", "inspect a b c", "verify", "verify a --json"}) {
    EXPECT_EQ(Zmeta(arguments), 2) << arguments;
    EXPECT_NE(err, "");
    EXPECT_EQ(out, "");
  }
}

}  // namespace
}  // namespace zmeta
