// Assemblies that no compiler writes: each is planned or refused, under a cap on time and memory.
#include <random>

#include "builder/tools/verify/verify.h"
#include "tests/builder/command_fixture.h"
#include "tests/metadata/find_row.h"
#include "tests/metadata/image_editor.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

using metadata::ImageEditor;
using metadata::Table;
using metadata::Token;
using testing::AllOf;
using testing::HasSubstr;

constexpr uint32_t kPublicType = 0x01;
constexpr uint32_t kPublicField = 0x06;
constexpr uint32_t kPublicStaticMethod = 0x16;
constexpr uint32_t kPublicConstant = 0x8056;

class OddAssembliesTest : public CommandFixture {
 protected:
  OddAssembliesTest() {
#ifndef __SANITIZE_ADDRESS__  // It reserves terabytes, and is slow.
    setup = "ulimit -t 10; ulimit -v 1000000; export MALLOC_ARENA_MAX=1;";
#endif
    options.inputs = {scratch / "Shapes.dll"};
    options.reference_folders = {"tests/fuzz/core"};
    options.system_references = false;
  }

  int BuildBytes(std::span<const uint8_t> bytes) {
    WriteBytes(options.inputs[0], bytes);
    return ZmetaBuild("--no-system-references -r tests/fuzz/core '" + options.inputs[0].string() +
                      "'");
  }
  int BuildEdited() { return BuildBytes(editor.Write({.wide = true})); }

  void ExpectRefusal(const char* cause) {
    EXPECT_EQ(BuildEdited(), 1);
    EXPECT_THAT(err, AllOf(HasSubstr("Shapes.dll: "), HasSubstr(cause)));
  }

  // In this process, which is quicker. False if it is refused, as it may be only by name.
  bool IsPlanned(std::span<const uint8_t> bytes) {
    WriteBytes(options.inputs[0], bytes);
    const std::string failure = BuildFailure();
    if (failure == "the build succeeded") return true;
    EXPECT_THAT(failure, HasSubstr("Shapes.dll: "));
    return false;
  }

  uint32_t Count(Table table) { return editor.rows(table).size(); }

  // Members that are added next belong to it. Gives its row.
  uint32_t AddType(uint32_t name, uint32_t base_row = 0, uint32_t flags = kPublicType) {
    editor.rows(Table::kTypeDef)
        .push_back({flags, name, 0, base_row << 2, Count(Table::kField) + 1,
                    Count(Table::kMethodDef) + 1});
    return Count(Table::kTypeDef);
  }

  void AddMethods(int count, const std::vector<uint8_t>& signature) {
    const ImageEditor::Cells method = {0,
                                       0,
                                       kPublicStaticMethod,
                                       editor.AddString("M"),
                                       editor.AddBlob(signature),
                                       Count(Table::kParam) + 1};
    while (count-- > 0) editor.rows(Table::kMethodDef).push_back(method);
  }

  // A static method that takes one type many times over.
  static std::vector<uint8_t> Signature(uint16_t count, const std::vector<uint8_t>& parameter) {
    std::vector<uint8_t> blob = {0x00, static_cast<uint8_t>(0x80 | count >> 8),
                                 static_cast<uint8_t>(count), 0x01};
    while (count-- > 0) blob.insert(blob.end(), parameter.begin(), parameter.end());
    return blob;
  }

  uint32_t Numbered(int number) { return editor.AddString("N" + std::to_string(number)); }

  void Rename(Token row, std::string_view name) {
    editor.cell(row, row.table == Table::kTypeDef ? "TypeName" : "Name") = editor.AddString(name);
  }

  template <typename Row>
  Token Find(std::string_view name) const {
    return metadata::FindRow<Row>(*image, name).token();
  }

  const std::vector<uint8_t> shapes = ReadBytes("tests/fuzz/Shapes.dll");
  const std::unique_ptr<const metadata::Image> image = metadata::Image::Open(shapes);
  ImageEditor editor{shapes};
  const uint32_t long_name = editor.AddString(std::string(8000, 'x'));
};

TEST_F(OddAssembliesTest, EveryTruncationOfTheMetadataIsRefused) {
  const std::vector<uint8_t> bare = ImageEditor(shapes).Write({});
  ASSERT_TRUE(IsPlanned(bare));
  for (size_t size = 0; size < bare.size(); ++size) {
    ASSERT_FALSE(IsPlanned(std::span(bare).first(size))) << size;
  }
}

TEST_F(OddAssembliesTest, ChangedBytesAreRefusedOrGiveValidPlans) {
  const std::vector<uint8_t> bare = ImageEditor(shapes).Write({});
  std::mt19937 random(7);
  constexpr int kRounds = 200;
  int accepted = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<uint8_t> changed = bare;
    for (int i = 0; i < 3; ++i) changed[random() % changed.size()] ^= 1 << random() % 8;
    std::filesystem::remove_all(options.output);
    if (!IsPlanned(changed)) continue;
    ++accepted;
    EXPECT_THAT(tools::Verify({&options.output, 1}).findings, testing::IsEmpty()) << round;
  }
  EXPECT_GT(accepted, kRounds / 10);
  EXPECT_LT(accepted, kRounds);
}

TEST_F(OddAssembliesTest, ARowCountThatTheFileCannotHoldIsRefused) {
  const std::vector<uint8_t> bare = editor.Write({});
  const std::vector<uint32_t> counts = {1, Count(Table::kTypeRef), Count(Table::kTypeDef)};
  const auto wanted = metadata::AsText({reinterpret_cast<const uint8_t*>(counts.data()), 12});
  const size_t place = metadata::AsText(bare).find(wanted);
  ASSERT_NE(place, std::string_view::npos);
  for (const uint32_t count : {0xFFFFFFU, 0x7FFFFFFFU, 0xFFFFFFFFU}) {
    std::vector<uint8_t> changed = bare;
    std::memcpy(&changed[place + 2 * sizeof count], &count, sizeof count);
    EXPECT_EQ(BuildBytes(changed), 1);
    EXPECT_THAT(err, HasSubstr("Shapes.dll: is damaged"));
  }
}

TEST_F(OddAssembliesTest, ManyTypesThatShareLongNamesAreRefused) {
  uint32_t enclosing = AddType(long_name);
  for (int i = 0; i < 20000; ++i) {
    editor.rows(Table::kNestedClass).push_back({AddType(long_name), enclosing});
    if (i < 20) enclosing = Count(Table::kTypeDef);
  }
  ExpectRefusal("expand to more than");
}

TEST_F(OddAssembliesTest, ManyMethodsThatShareALongSignatureAreRefused) {
  // Each is left out, and its description has the name of a private type 100 times.
  const uint32_t hidden = AddType(long_name, 0, 0);
  AddType(Numbered(0));
  AddMethods(20000, Signature(100, {0x12, static_cast<uint8_t>(hidden << 2)}));
  ExpectRefusal("expand to more than");
}

TEST_F(OddAssembliesTest, ManyConstantsThatShareALongStringAreRefused) {
  AddType(Numbered(0));
  const uint32_t is_string = editor.AddBlob({0x06, 0x0E});
  const uint32_t text = editor.AddBlob(std::vector<uint8_t>(200000, 0x41));
  for (int i = 0; i < 20000; ++i) {
    editor.rows(Table::kField).push_back({kPublicConstant, Numbered(i), is_string});
    editor.rows(Table::kConstant).push_back({0x0E, Count(Table::kField) << 2, text});
  }
  ExpectRefusal("expand to more than");
}

TEST_F(OddAssembliesTest, ManyHeirsOfAHugeClassAreRefused) {
  const uint32_t base = AddType(editor.AddString("Huge"));
  const uint32_t is_int = editor.AddBlob({0x06, 0x08});
  for (int i = 0; i < 20000; ++i) {
    editor.rows(Table::kField).push_back({kPublicField, Numbered(i), is_int});
  }
  for (int i = 0; i < 20000; ++i) AddType(Numbered(i), base);
  ExpectRefusal("inherited ones counted");
}

TEST_F(OddAssembliesTest, WhatIsOverALimitIsLeftOut) {
  uint32_t base = 0;
  for (int i = 0; i < 258; ++i) base = AddType(Numbered(i), base);
  AddMethods(1, Signature(256, {0x08}));
  AddMethods(4097, Signature(0, {}));
  ASSERT_EQ(BuildEdited(), 0);
  EXPECT_THAT(err,
              HasSubstr("the base classes of N257: they form a cycle, or there are more than"));
  EXPECT_THAT(err, HasSubstr("it has more than 255 parameters"));
  EXPECT_THAT(err, HasSubstr("an overload of N257.M: there are more than 4096"));
  EXPECT_EQ(Zmeta("verify '" + options.output.string() + "'"), 0) << out;
}

TEST_F(OddAssembliesTest, ATypeWithNoNameIsLeftOut) {
  AddType(editor.AddString(""));
  ASSERT_EQ(BuildEdited(), 0);
  EXPECT_THAT(err, HasSubstr("a type with no name: no script could name it"));
  EXPECT_EQ(Zmeta("verify '" + options.output.string() + "'"), 0) << out;
}

TEST_F(OddAssembliesTest, ANameNeedNotBeAnIdentifierOrAscii) {
  Rename({Table::kAssembly, 1}, "形 状");
  Rename(Find<metadata::TypeDef>("Point"), "<Größe>[,]\"\n");
  Rename(Find<metadata::Field>("X"), "end");
  Rename(Find<metadata::Field>("Y"), "\xFF\xC3");
  Rename(Find<metadata::MethodDef>("op_Addition"), "a b\\😀");
  Rename(Find<metadata::TypeDef>("Moved"), "\xED\xA0\x80");
  Rename(Find<metadata::Param>("a"), "\x80");
  ASSERT_EQ(BuildEdited(), 0);
  EXPECT_THAT(err, HasSubstr("its name is not UTF-8"));

  const std::string name = "Shapes.<Größe>[,]\"\n";
  const Plan& plan = PlanOf("形 状");
  const fb::Type& type = plan.type(plan.FindType(name));
  EXPECT_NE(plan.FindGroup(type, Scope::kInstance, "end"), nullptr);
  EXPECT_NE(plan.FindGroup(type, Scope::kStatic, "a b\\😀"), nullptr);
  EXPECT_EQ(type.members().count(), 2);

  const std::string folder = " '" + options.output.string() + "'";
  EXPECT_EQ(Zmeta("verify" + folder), 0) << out;
  EXPECT_EQ(Zmeta("inspect --json" + folder + "/形?状.zmeta '" + name + "'"), 0) << err;
  EXPECT_THAT(out, HasSubstr(R"(a b\\😀)"));
  // The stubs must be Lua, whatever they name.
  EXPECT_EQ(Zmeta("stubs" + folder + " -o" + folder + "/stubs"), 0) << err;
  EXPECT_EQ(Zmeta("link-xml --plans" + folder + " -o" + folder + "/link.xml" + folder + "/stubs"),
            0)
      << err;
}

}  // namespace
}  // namespace zmeta
