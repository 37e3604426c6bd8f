// The parser against Lua's own, on sound, cut and mutated scripts.
#include "builder/tools/check/syntax/parser.h"

#include <gtest/gtest.h>

#include <lua.hpp>
#include <random>

#include "builder/tools/check/analysis.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace zmeta::check {
namespace {

constexpr char kPlans[] = "tests/check/plans";

constexpr char kEverySyntax[] = R"lua(
local a <const>, b <close> = 0x1p-2 + 0xA.8 // 3e+2 - .5 % 5., nil
::top:: ;; for i = 1, #a, -1 do a.b["c"]:d "e" { f = 1, [2] = 3; g, } end
while not a do repeat local z = ~a ~ a << 1 >> 2 & 3 | 4 until z ~= a end
function a.b.c:d(e, ...) return ..., (...) end --[==[ long ]] comment ]==]
if a <= 1 or a >= 2 and a == 3 then goto top elseif a ^ -a .. a then else end
for k, v in next, { 'a\'\n\065\x41\u{7FFFFFFF}\z
   \
', [=[
]]]=] } do (k)[v], k.v = true, false end
return function() end;
)lua";

// "line: message", or nothing.
std::string ErrorOf(std::string_view source) {
  try {
    Parse(source);
    return "";
  } catch (const SyntaxError& error) {
    return std::to_string(error.line()) + ": " + error.what();
  }
}

std::string LuaErrorOf(std::string_view source) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  const int status = luaL_loadbufferx(state.get(), source.data(), source.size(), "=", "t");
  return status == LUA_OK ? "" : lua_tostring(state.get(), -1);
}

void ExpectLuasVerdict(const std::string& source) {
  LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(source.data()), source.size());
  const std::string theirs = LuaErrorOf(source);
  // Only Lua matches jumps with labels, and only its file loader skips a first line.
  for (const char* word : {"label", "break outside", "jumps into"}) {
    if (theirs.find(word) != std::string::npos) return;
  }
  if (source.starts_with('#')) return;
  const std::string ours = ErrorOf(source);
  ASSERT_EQ(ours.empty(), theirs.empty()) << ours << theirs << '\n' << source;
}

std::vector<Script> Samples() {
  const std::vector<std::filesystem::path> paths = {"tests/check/default.lua",
                                                    "tests/check/xlua.lua"};
  std::vector<Script> scripts = ReadScripts(paths);
  scripts.push_back({"", kEverySyntax});
  return scripts;
}

std::string Repeat(std::string_view text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST(ParserTest, AgreesWithLuaOnEveryTruncation) {
  const std::string source = kEverySyntax;
  ASSERT_EQ(LuaErrorOf(source), "");
  for (size_t size = 0; size <= source.size(); ++size) {
    ASSERT_NO_FATAL_FAILURE(ExpectLuasVerdict(source.substr(0, size)));
  }
}

TEST(ParserTest, AgreesWithLuaOnMutations) {
  constexpr std::string_view kBytes{"()[]{}=.,:;'\"\\-<>~#\n\r 019exz_\0\xFF", 31};
  std::mt19937 random(9);
  for (const Script& sample : Samples()) {
    for (int round = 0; round < 600; ++round) {
      std::string source = sample.source;
      const size_t place = random() % source.size();
      const std::string piece = round % 2 == 0
                                    ? std::string(random() % 2, kBytes[random() % kBytes.size()])
                                    : source.substr(random() % source.size(), random() % 12);
      source.replace(place, random() % 4, piece);
      ASSERT_NO_FATAL_FAILURE(ExpectLuasVerdict(source));
    }
  }
}

TEST(ParserTest, ErrorsGiveTheLineAndTheCause) {
  EXPECT_EQ(ErrorOf("x = 1\r\n\n\rx = 'a\n'"), "3: unfinished string");
  EXPECT_EQ(ErrorOf("x = [[\n\n]] y = 3x"), "3: malformed number near '3x'");
  EXPECT_EQ(ErrorOf("local x <const> = 1\nx = 2"), "2: cannot assign to the constant 'x'");
  EXPECT_EQ(ErrorOf("\x1BLua"), "1: the file is precompiled; give its source");
  EXPECT_EQ(ErrorOf("\xFF\xFEx"), "1: the file is UTF-16, which Lua cannot read; save it as UTF-8");
  EXPECT_EQ(ErrorOf("x = “a”"),
            "1: unexpected byte 226; outside strings and comments, Lua takes only ASCII");
  EXPECT_EQ(ErrorOf("x = '\\é'"), "1: invalid escape sequence");
}

TEST(ParserTest, NestingIsLimitedNoSoonerThanInLua) {
  for (const auto& [open, close] : {std::pair{"(", ")"},
                                    {"{", "}"},
                                    {"-", " "},
                                    {"1 ..", ""},
                                    {"f(", ")"},
                                    {"function() return ", " end"}}) {
    const std::string opener = std::string(open) + ' ';
    EXPECT_EQ(ErrorOf("x = " + Repeat(opener, 197) + "1" + Repeat(close, 197)), "") << open;
    EXPECT_NE(ErrorOf("x = " + Repeat(opener, 100000)).find("200 levels"), std::string::npos)
        << open;
  }
  EXPECT_NE(ErrorOf(Repeat("do ", 100000)).find("200 levels"), std::string::npos);
}

TEST(AnalysisTest, LongChainsAndGrowingTypesExhaustNothing) {
  const std::vector<Script> scripts = {
      {"chain", "x = CSharp.Game['Game.Unit']()" + Repeat(".Leader", 100000) + ".Age"},
      {"sum", "local v = CS.Game.Vector() x = (v" + Repeat(" + v", 20000) + ").z"},
      {"types", "local D, T = CS.System.Collections.Generic.Dictionary, CS.System.Int32 " +
                    Repeat("local T = D(T, T) ", 100)},
      {"text", "local s = 'ab' " + Repeat("local s = s .. s ", 100)}};
  TypeIndex index(kPlans);
  const std::vector<Finding> findings = Analysis(index, scripts).findings();
  ASSERT_EQ(findings.size(), 2);
  EXPECT_EQ(findings[0].Text(), "chain:1: Game.Unit has no member 'Age'");
  EXPECT_EQ(findings[1].Text(), "sum:1: Game.Vector has no member 'z'");
}

}  // namespace
}  // namespace zmeta::check
