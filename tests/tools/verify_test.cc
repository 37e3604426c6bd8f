#include "builder/tools/verify/verify.h"

#include <gmock/gmock.h>

#include <random>

#include "builder/tools/inspect/inspect.h"
#include "schema/catalog.h"
#include "schema/plan.h"
#include "tests/schema/file_editor.h"

namespace zmeta::tools {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Where fields lie in their records.
constexpr size_t kAssemblyPlanId = 20;
constexpr size_t kTypeRefKind = 0, kTypeRefAssembly = 2, kTypeRefIndex = 4;
constexpr size_t kTypeFullName = 0, kTypeConstructors = 52;
constexpr size_t kGroupName = 0, kGroupTarget = 4;
constexpr size_t kMemberName = 0, kMemberType = 4, kMemberDetail = 20, kMemberFlags = 26;

class VerifyTest : public testing::Test {
 protected:
  VerifyTest() {
    fs::remove_all(folder);
    fs::create_directories(folder);
    for (const char* name : {"Shapes.zmeta", "mscorlib.zmeta", kCatalogFileName}) {
      WriteBytes(folder / name, ReadBytes(fs::path("tests/schema/v1") / name));
    }
  }

  static Findings Check(const fs::path& path) { return Verify({&path, 1}).findings; }

  template <typename Value>
  Findings CheckForged(const void* record, size_t offset, Value value) const {
    WriteBytes(path, Forge(bytes, record, offset, value));
    return Check(folder);
  }

  const fb::Type& Type(const char* name) const { return plan.type(plan.FindType(name)); }
  const fb::Group& Group(const char* name) const {
    return *plan.FindGroup(Type("Shapes.Circle"), Scope::kInstance, name);
  }
  const fb::Member& Member(const char* type, Scope scope, const char* name) const {
    const uint32_t bits = plan.candidates(*plan.FindGroup(Type(type), scope, name)).front();
    return plan.member(plan.member_index(Type(type), MemberRef::Unpack(bits).position));
  }

  const fs::path folder = fs::path(testing::TempDir()) / "verify";
  const fs::path path = folder / "Shapes.zmeta";
  const std::vector<uint8_t> bytes = ReadBytes("tests/schema/v1/Shapes.zmeta");
  const Plan plan{"Shapes", bytes};
};

auto Only(const char* text) { return ElementsAre(HasSubstr(text)); }

TEST_F(VerifyTest, AcceptsAGoodFolderAndAGoodPlan) {
  EXPECT_THAT(Check(folder), IsEmpty());
  EXPECT_THAT(Check(path), IsEmpty());
}

TEST_F(VerifyTest, FindsAChangeToAnyByteOfAnyFile) {
  for (const char* name : {"Shapes.zmeta", "mscorlib.zmeta", kCatalogFileName}) {
    const auto original = ReadBytes(folder / name);
    for (size_t offset = 0; offset < original.size(); offset += 13) {
      auto changed = original;
      changed[offset] ^= 0x10;
      WriteBytes(folder / name, changed);
      ASSERT_THAT(Check(folder), Only(name)) << offset;
    }
    WriteBytes(folder / name, original);
  }
}

TEST_F(VerifyTest, FindsTraitsThatDisagreeWithTheNames) {
  for (const char* name : {"Shapes.zmeta", "mscorlib.zmeta", kCatalogFileName}) {
    WriteBytes(folder / name, ReadBytes(fs::path("tests/schema/v2") / name));
  }
  EXPECT_THAT(Check(folder), IsEmpty());
  const std::vector<uint8_t> good = ReadBytes(path);
  const auto check_with = [&](const char* type, uint32_t traits) {
    const uint32_t* all = fb::GetPlan(good.data())->type_traits()->data();
    WriteBytes(path, Forge(good, all + Plan("Shapes", good).FindType(type), 0, traits));
    return Check(folder);
  };
  EXPECT_THAT(check_with("Shapes.Point", 0), Only("traits disagree"));
  EXPECT_THAT(check_with("Shapes.IShape", 1), Only("traits disagree"));
  EXPECT_THAT(check_with("Shapes.IShape", 1U << 31), Only("traits disagree"));
  EXPECT_THAT(check_with("Shapes.Circle", 0), Only("fill is an alias"));
}

TEST_F(VerifyTest, FindsWhatIsNotPublicInTheWrongTable) {
  for (const char* name : {"Shapes.zmeta", "mscorlib.zmeta", kCatalogFileName}) {
    WriteBytes(folder / name, ReadBytes(fs::path("tests/schema/v2") / name));
  }
  const std::vector<uint8_t> good = ReadBytes(path);
  const Plan opened("Shapes", good);
  const auto check_with = [&](const void* record, size_t offset, auto value) {
    WriteBytes(path, Forge(good, record, offset, value));
    return Check(folder);
  };
  const fb::Type& shape = opened.type(opened.FindType("Shapes.Shape`1"));
  const auto member_of = [&](const auto& names, const char* name) {
    const uint32_t bits = opened.FindGroup(names, Scope::kInstance, name)->target();
    return &opened.member(opened.member_index(shape, MemberRef::Unpack(bits).position));
  };
  const fb::Interior* interior = opened.FindInterior(shape);
  ASSERT_NE(interior, nullptr);
  EXPECT_THAT(check_with(member_of(shape, "Move"), kMemberFlags, fb::MemberFlags::NonPublic),
              Contains(HasSubstr("a member that is not public is shown")));
  EXPECT_THAT(check_with(member_of(*interior, "<Size>k__BackingField"), kMemberFlags, uint16_t{0}),
              Only("an interior has a public member"));
  EXPECT_THAT(check_with(interior, 0, 1000U), Only("out of range"));
}

TEST_F(VerifyTest, FindsAMissingDependency) {
  fs::remove(folder / "mscorlib.zmeta");
  EXPECT_THAT(Check(path), ElementsAre(AllOf(HasSubstr("Shapes.zmeta: needs"),
                                             HasSubstr("mscorlib.zmeta: No such file"))));
  EXPECT_THAT(Check(folder), Contains(HasSubstr("lists mscorlib, whose plan is missing")));
}

TEST_F(VerifyTest, FindsPlansOfDifferentBuilds) {
  EXPECT_THAT(CheckForged(&plan.assembly(1), kAssemblyPlanId, 1U), Only("with another build of"));
  EXPECT_THAT(CheckForged(&plan.assembly(0), kAssemblyPlanId, 1U), Only("than the catalog"));
}

TEST_F(VerifyTest, FindsAStrayPlanAndAMissingCatalog) {
  WriteBytes(folder / "Copy.zmeta", bytes);
  EXPECT_THAT(Check(folder), Only("Copy.zmeta: is not in the catalog"));
  fs::remove(folder / kCatalogFileName);
  EXPECT_THAT(Check(folder), Only("catalog.zcat: No such file"));
}

TEST_F(VerifyTest, FindsATypeThatTheCatalogLacks) {
  auto catalog = ReadBytes(folder / kCatalogFileName);
  for (const fb::Bucket* bucket :
       *flatbuffers::GetRoot<fb::Catalog>(catalog.data())->type_names()) {
    if (bucket->hash() != HashName("Shapes.Circle")) continue;
    WriteBytes(folder / kCatalogFileName, Forge(catalog, bucket, 0, bucket->hash() ^ 1));
  }
  EXPECT_THAT(Check(folder), Only("lacks the type Shapes.Circle"));
}

TEST_F(VerifyTest, FindsBadReferencesToOtherPlans) {
  const fb::TypeRef& object = plan.type_ref(plan.list(Type("Shapes.Circle").lineage()).front());
  EXPECT_THAT(CheckForged(&object, kTypeRefIndex, 1000U), Only("reference is out of range"));
  EXPECT_THAT(CheckForged(&object, kTypeRefAssembly, uint16_t{2}), Only("assembly is out of"));
  EXPECT_THAT(CheckForged(&object, kTypeRefKind, fb::TypeKind::Struct),
              Only("System.Object disagrees with its definition"));
}

TEST_F(VerifyTest, FindsBadMemberReferencesAndNamesTheType) {
  const fb::Group& inherited = Group("ToString");
  EXPECT_THAT(CheckForged(&inherited, kGroupTarget, MemberRef{0, 1000}.Pack()),
              Contains(AllOf(HasSubstr("member reference is out of range"),
                             HasSubstr("[type Shapes.Circle]"))));
  EXPECT_THAT(CheckForged(&inherited, kGroupTarget, MemberRef{3, 0}.Pack()),
              Contains(HasSubstr("member reference is too deep")));
}

TEST_F(VerifyTest, FindsNamesThatTheirTablesDoNotLeadTo) {
  EXPECT_THAT(CheckForged(&Group("fill"), kGroupName, Group("Move").name()),
              Only("Move is not where its name leads"));
  EXPECT_THAT(CheckForged(&Type("Shapes.Circle"), kTypeFullName, Type("Shapes.Point").full_name()),
              testing::Not(IsEmpty()));
}

TEST_F(VerifyTest, FindsKindsThatDisagree) {
  const fb::Type& circle = Type("Shapes.Circle");
  const uint32_t constructor = plan.group(circle.constructors()).target();
  const auto fill = static_cast<uint32_t>(circle.constructors() +
                                          (&Group("fill") - &plan.group(circle.constructors())));
  EXPECT_THAT(CheckForged(&Group("fill"), kGroupTarget, constructor), Only("of the wrong kind"));
  EXPECT_THAT(CheckForged(&circle, kTypeConstructors, fill), Only("a constructor is not one"));
  EXPECT_THAT(CheckForged(&Member("Shapes.Point", Scope::kInstance, "X"), kMemberFlags,
                          fb::MemberFlags::Static),
              Only("X is in the wrong scope"));
}

TEST_F(VerifyTest, FindsBadStringsConstantsAndGenericParameters) {
  const fb::Member& left = Member("Shapes.Sides", Scope::kStatic, "Left");
  const uint32_t unit = Member("Shapes.Shape`1+Style", Scope::kInstance, "Width").type();
  EXPECT_THAT(CheckForged(&left, kMemberName, 1U << 20), Only("a string lies outside"));
  EXPECT_THAT(CheckForged(&left, kMemberDetail, 1000U), Only("an index is out of range"));
  EXPECT_THAT(CheckForged(&left, kMemberType, unit), Only("a generic parameter is unknown"));
}

TEST_F(VerifyTest, WhatItAcceptsCanBeInspected) {
  std::mt19937 random(4);
  int accepted = 0, refused = 0;
  for (int round = 0; round < 1500; ++round) {
    auto changed = bytes;
    changed[random() % PayloadSize(bytes)] ^= 1 << random() % 8;
    changed = Reseal(changed);
    WriteBytes(path, changed);
    if (!Check(path).empty()) {
      ++refused;
      continue;
    }
    ++accepted;
    const Plan forged("forged", changed);
    for (uint32_t i = 0; i < forged.type_count(); ++i) {
      if (Has(forged.type(i), fb::TypeFlags::Hidden)) continue;
      const std::string name(forged.string(forged.type(i).full_name()));
      ASSERT_NO_THROW(Inspect({path, name, round % 2 == 0})) << round;
    }
  }
  EXPECT_GT(accepted, 100);
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace zmeta::tools
