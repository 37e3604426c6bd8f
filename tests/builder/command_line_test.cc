#include "tests/builder/command_fixture.h"

namespace zmeta {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

class CommandLineTest : public CommandFixture {
 protected:
  const std::string core = TestAssembly("plain/Core.dll").string();
  const std::string odd = TestAssembly("Odd.dll").string();
};

TEST_F(CommandLineTest, SuccessIsOneLine) {
  EXPECT_EQ(ZmetaBuild(core), 0);
  EXPECT_THAT(out, MatchesRegex("3 plans .3 written, 0 up to date.: [^\n]* 0 left out[^\n]*\n"));
  EXPECT_EQ(err, "");
  EXPECT_EQ(ZmetaBuild(core), 0);
  EXPECT_THAT(out, HasSubstr("0 written"));
  EXPECT_EQ(ZmetaBuild(core + " --force"), 0);
  EXPECT_THAT(out, HasSubstr("3 written"));
}

TEST_F(CommandLineTest, OptionsRepeatAndDoNotSwallowInputs) {
  EXPECT_EQ(ZmetaBuild("--include Core.Point --include 'Core.S*' --exclude 'Core.Store*' " + core),
            0);
  EXPECT_THAT(out, HasSubstr(": 2 types,"));
  EXPECT_EQ(ZmetaBuild("--no-system-references " + core), 0);
  EXPECT_THAT(err, StartsWith("zmeta: warning: Core references mscorlib"));
}

TEST_F(CommandLineTest, OmissionsAreListedAndFailOnlyUnderStrict) {
  EXPECT_EQ(ZmetaBuild(core + " " + odd), 0);
  EXPECT_THAT(err, HasSubstr("Odd.Members.Print()"));
  EXPECT_EQ(ZmetaBuild(core + " " + odd + " --strict"), 1);
  EXPECT_THAT(out, HasSubstr("Odd.Members.Print()"));
  EXPECT_THAT(err, StartsWith("zmeta: --strict"));
}

TEST_F(CommandLineTest, AnUpToDateBuildRepeatsNoOmission) {
  EXPECT_EQ(ZmetaBuild(odd), 0);
  const std::string first = err;
  EXPECT_THAT(first, HasSubstr("left out of Odd"));
  EXPECT_EQ(ZmetaBuild(odd), 0);
  EXPECT_EQ(err, "");
  EXPECT_EQ(ZmetaBuild(odd + " --force"), 0);
  EXPECT_EQ(err, first);
}

TEST_F(CommandLineTest, AFailureIsOneAndNamesTheFile) {
  for (const std::string& arguments :
       Strings({"absent", core + " -r absent", core + " --rules absent",
                core + " --stripped absent"})) {
    EXPECT_EQ(ZmetaBuild(arguments), 1) << arguments;
    EXPECT_THAT(err, StartsWith("zmeta: absent: "));
    EXPECT_EQ(out, "");
  }
  WriteFile(options.output, "a file");
  EXPECT_EQ(ZmetaBuild(core), 1);
  EXPECT_THAT(err, HasSubstr("plans: cannot make this folder"));
}

TEST_F(CommandLineTest, WrongUsageIsTwo) {
  for (const char* arguments :
       {"", "bild", "build", "build a.dll", "build -o x", "build a -o x --y"}) {
    EXPECT_EQ(Zmeta(arguments), 2) << arguments;
    EXPECT_NE(err, "");
    EXPECT_EQ(out, "");
  }
  EXPECT_EQ(Zmeta("build --help"), 0);
  EXPECT_THAT(out, HasSubstr("--stripped"));
}

}  // namespace
}  // namespace zmeta
