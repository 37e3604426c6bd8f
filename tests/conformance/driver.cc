// Makes a test of each Lua file among the arguments, and of each Lua block of a Markdown file.
// Each runs in a fresh state, after the Lua file that ZMETA_TEST_PRELUDE names, if any.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <utility>

#include "tests/conformance/script_state.h"

namespace zmeta {
namespace {

using Script = std::function<void(ScriptState&)>;

class ScriptTest : public testing::Test {
 public:
  explicit ScriptTest(Script script) : script_(std::move(script)) {}

 private:
  void TestBody() override {
    StartTestHost();
    ScriptState state;
    const std::string prelude = SettingOf("ZMETA_TEST_PRELUDE");
    if (!prelude.empty()) state.RunFile(prelude);
    state.RunAsTest([&] { script_(state); });
  }

  Script script_;
};

// The suite is named after the file's folder.
void Register(const std::filesystem::path& file, const std::string& suffix, int line,
              const Script& script) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): GoogleTest owns the factory.
  testing::RegisterTest(file.parent_path().filename().string().c_str(),
                        (file.stem().string() + suffix).c_str(), nullptr, nullptr,
                        file.string().c_str(), line, [script] { return new ScriptTest(script); });
}

// Returns how many there are.
int RegisterExamples(const std::string& page) {
  std::ifstream lines(page);
  int count = 0;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line != "```lua") continue;
    const int start = number;
    std::string code(start, '\n');  // So that errors give the page's line numbers.
    for (++number; std::getline(lines, line) && line != "```"; ++number) code += line + '\n';
    Register(page, "_line_" + std::to_string(start), start, [code, page](ScriptState& state) {
      if (kOnWeb && code.find("Task.Delay") != std::string::npos) {
        GTEST_SKIP() << "the web has no threads";
      }
      state.Run(code, "@" + page);
    });
    ++count;
  }
  return count;
}

}  // namespace
}  // namespace zmeta

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  for (int i = 1; i < argc; ++i) {
    const std::string file = argv[i];
    if (!file.ends_with(".md")) {
      zmeta::Register(file, "", 1, [file](zmeta::ScriptState& state) { state.RunFile(file); });
    } else if (zmeta::RegisterExamples(file) == 0) {
      std::fprintf(stderr, "%s has no Lua example\n", file.c_str());
      return EXIT_FAILURE;
    }
  }
  return RUN_ALL_TESTS();
}
