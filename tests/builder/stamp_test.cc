#include <bit>
#include <cstring>

#include "builder/planner/assemblies/assembly.h"
#include "schema/build_stamp.h"
#include "tests/builder/command_fixture.h"
#include "tests/metadata/image_editor.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Verdict = BuildStamp::Verdict;

constexpr char kBlankZLua[] = "runtime/managed/ZLua.dll";
constexpr size_t kLengthSize = 4;  // Of the constant's length, which lies before its text.

std::string BytesOf(const std::u16string& text) {
  return {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(char16_t)};
}

class StampTest : public CommandFixture {
 protected:
  StampTest() { WriteFile(zlua, blank); }

  int Stamp(const fs::path& into, const fs::path& input) {
    return Zmeta("stamp --into '" + into.string() + "' '" + input.string() + "'");
  }

  // Finds the text without reading metadata, where the blank one was.
  Verdict Judge(const fs::path& path) const {
    std::u16string text = BuildStamp().ToText();
    std::memcpy(text.data(), &ReadFile(zlua).at(start), blank_text.size());
    const auto assembly = planner::RequireAssembly(path);
    const auto stamp = BuildStamp::Parse(text);
    return stamp ? stamp->Judge(assembly->name(), std::bit_cast<fb::Mvid>(assembly->mvid()))
                 : throw std::runtime_error("the stamp cannot be read");
  }

  const fs::path zlua = scratch / "game/ZLua.dll";
  const fs::path core = TestAssembly("plain/Core.dll");
  const fs::path edited_core = TestAssembly("edited/Core.dll");
  const fs::path ui = TestAssembly("plain_ui/Ui.dll");
  const std::string blank = ReadFile(kBlankZLua);
  const std::string blank_text = BytesOf(BuildStamp().ToText());
  const size_t start = blank.find(blank_text);
};

TEST_F(StampTest, RecordsTheInputsAndNotWhatTheyReference) {
  WriteFile(scratch / "game/Core.dll", ReadFile(core));
  WriteFile(scratch / "game/native.dll", "\177ELF");
  ASSERT_EQ(Stamp(zlua, scratch / "game"), 0);
  EXPECT_THAT(out, HasSubstr("stamped with 2 assemblies"));
  EXPECT_THAT(err, HasSubstr("native.dll: skipped"));
  EXPECT_EQ(Judge(core), Verdict::kSameBuild);
  EXPECT_EQ(Judge(kBlankZLua), Verdict::kSameBuild);
  EXPECT_EQ(Judge(edited_core), Verdict::kOtherBuild);
  EXPECT_EQ(Judge("/usr/lib/mono/4.5/mscorlib.dll"), Verdict::kNotListed);
  EXPECT_EQ(ReadFolder(scratch / "game").size(), 3);
}

TEST_F(StampTest, ReplacesAnEarlierStampAndNoOtherByte) {
  ASSERT_EQ(Stamp(zlua, core), 0);
  ASSERT_EQ(Stamp(zlua, ui), 0);
  EXPECT_EQ(Judge(core), Verdict::kNotListed);
  EXPECT_EQ(Judge(ui), Verdict::kSameBuild);
  const std::string blank_blob = blank.substr(start - kLengthSize, kLengthSize + blank_text.size());
  EXPECT_TRUE(ReadFile(zlua).replace(start - kLengthSize, blank_blob.size(), blank_blob) == blank);
}

TEST_F(StampTest, TheConstantEndsWithItsLastEntry) {
  ASSERT_EQ(Stamp(zlua, core), 0);
  // The marker and one entry are 36 characters.
  EXPECT_EQ(ReadFile(zlua).substr(start - kLengthSize, kLengthSize),
            std::string("\xC0\0\0\x48", 4));
}

TEST_F(StampTest, DoesNotOverwriteWhatHasTakenTheFillersPlace) {
  ASSERT_EQ(Stamp(zlua, core), 0);
  WriteFile(zlua, ReadFile(zlua).replace(start + blank_text.size() - 2, 1, "?"));
  EXPECT_EQ(Stamp(zlua, ui), 1);
  EXPECT_THAT(err, HasSubstr("has no place for a stamp"));
}

TEST_F(StampTest, WhoeverHasTheFileMappedKeepsTheOldBytes) {
  const MappedFile mapped(zlua);
  ASSERT_EQ(Stamp(zlua, core), 0);
  EXPECT_TRUE(std::string(mapped.bytes().begin(), mapped.bytes().end()) == blank);
}

TEST_F(StampTest, FollowsALinkAndKeepsThePermissions) {
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(zlua, private_file);
  fs::create_symlink(zlua, scratch / "ZLua.dll");
  ASSERT_EQ(Stamp(scratch / "ZLua.dll", core), 0);
  EXPECT_EQ(Judge(core), Verdict::kSameBuild);
  EXPECT_EQ(fs::status(zlua).permissions(), private_file);
}

TEST_F(StampTest, BadArgumentsAreNamedAndChangeNothing) {
  const auto failure = [&](const fs::path& into, const fs::path& input) {
    return Stamp(into, input) == 1 ? err : "";
  };
  WriteFile(scratch / "Core.dll", ReadFile(core));
  WriteFile(scratch / "native.dll", "\177ELF");
  WriteFile(scratch / "old/ZLua.dll", std::string(blank).replace(start, 1, "?"));
  EXPECT_THAT(failure(scratch / "Core.dll", ui), HasSubstr("Core.dll: is not ZLua.dll"));
  EXPECT_THAT(failure(scratch / "old/ZLua.dll", ui), HasSubstr("ZLua.dll: has no place for a"));
  EXPECT_THAT(failure(scratch / "absent.dll", ui), HasSubstr("absent.dll: "));
  EXPECT_THAT(failure(zlua, scratch / "absent.dll"), HasSubstr("absent.dll: "));
  EXPECT_THAT(failure(zlua, scratch / "native.dll"), HasSubstr("native.dll: is not a managed"));
  EXPECT_TRUE(ReadFile(zlua) == blank);
  EXPECT_EQ(Zmeta("stamp " + core.string()), 2);
}

TEST_F(StampTest, HasRoomForExactlyTheLimit) {
  const MappedFile small(TestAssembly("Mirror.dll"));
  const auto add_assembly = [&](size_t number) {
    const std::string name = "Part" + std::to_string(number);
    metadata::ImageEditor editor(small.bytes());
    editor.cell({metadata::Table::kAssembly, 1}, "Name") = editor.AddString(name);
    const std::vector<uint8_t> bytes = editor.Write({});
    const fs::path path = scratch / "many" / (name + ".dll");
    WriteFile(path, std::string(bytes.begin(), bytes.end()));
    return path;
  };
  fs::path last;
  for (size_t i = 0; i < BuildStamp::kMaxAssemblies; ++i) last = add_assembly(i);
  ASSERT_EQ(Stamp(zlua, scratch / "many"), 0);
  EXPECT_EQ(Judge(last), Verdict::kSameBuild);

  add_assembly(BuildStamp::kMaxAssemblies);
  EXPECT_EQ(Stamp(zlua, scratch / "many"), 1);
  EXPECT_THAT(err, HasSubstr("has room for 2048 assemblies, but the inputs have 2049"));
}

}  // namespace
}  // namespace zmeta
