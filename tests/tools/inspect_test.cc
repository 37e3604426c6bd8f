// The plans are frozen, so these tests also show that a plan of format 1 keeps its meaning.
#include "builder/tools/inspect/inspect.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/schema/file_editor.h"

namespace zmeta::tools {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

constexpr char kPlan[] = "tests/schema/v1/Shapes.zmeta";

auto Failure(const char* text) {
  return testing::ThrowsMessage<std::runtime_error>(HasSubstr(text));
}

json MemberNamed(const json& members, const char* name) {
  for (const json& member : members) {
    if (member.at("name") == name) return member;
  }
  return nullptr;
}

TEST(Inspect, APlanListsItsDependenciesTypesAndOmissions) {
  EXPECT_EQ(Inspect({kPlan, {}}), R"(Assembly: Shapes
MVID:     d4210235-8aa0-4ced-81d3-f5512cd51908
Plan id:  2a0b7fec2d9c6e85
Format:   1
Size:     4068 bytes

Dependencies (1):
  mscorlib  // MVID 79c792e0-660e-49c7-8c3f-2f0a44c1dc35; plan a1e095ed358f2476

Types (7):
  class Shapes.Circle
  interface Shapes.IShape
  delegate Shapes.Moved
  struct Shapes.Point
  class Shapes.Shape`1
  class Shapes.Shape`1+Style
  enum Shapes.Sides

Left out (1):
  Shapes.Circle.Trace(System.TypedReference): it uses the ref struct System.TypedReference
)");
}

TEST(Inspect, ATypeHasItsInheritedMembersInItsOwnTerms) {
  EXPECT_EQ(Inspect({kPlan, "Shapes.Circle"}), R"(class Shapes.Circle
Assembly: Shapes
Base:     Shapes.Shape`1[System.Int32]
Flags:    Sealed

Interfaces (1):
  Shapes.IShape

Constructors (1):
  Circle(System.Single radius = 0.5, [UserData] System.String label = null, System.Decimal price = -1.50)

Static members (2):
  const System.UInt64 Mask = 18446744073709551615  // from Shapes.Shape`1[System.Int32]
  const System.String Motto = "a\u0000é"  // from Shapes.Shape`1[System.Int32]

Instance members (7):
  System.Double Area { get; }
  TOther Convert[TOther](Shapes.Shape`1+Style[TOther[]] style, System.Int32 unit)  // from Shapes.Shape`1[System.Int32]
  System.Void Move(ref Shapes.Point by, out System.Int32 steps)
  System.Void Move(System.Int32 by)  // from Shapes.Shape`1[System.Int32]
  System.Int32 Size { get; set; }  // set: from Shapes.Shape`1[System.Int32]
  System.String ToString()  // from System.Object
  fill = System.Void Paint(System.Byte* pixels, System.Int32[,] mask, params Shapes.Sides[] sides)
)");
}

TEST(Inspect, ShowsWhatIsParticularToEachKindOfType) {
  EXPECT_THAT(Inspect({kPlan, "Shapes.Sides"}),
              AllOf(HasSubstr("enum Shapes.Sides\n"), HasSubstr("Storage:  Byte\n"),
                    HasSubstr("BitFlags"), HasSubstr("const Shapes.Sides Right = 128\n")));
  EXPECT_THAT(Inspect({kPlan, "Shapes.Point"}),
              AllOf(HasSubstr("struct Shapes.Point\n"), HasSubstr("Marshal:  Table(X, Y?)\n")));
  EXPECT_THAT(Inspect({kPlan, "Shapes.Shape`1"}), HasSubstr("class Shapes.Shape`1[TUnit]\n"));
  EXPECT_THAT(Inspect({kPlan, "Shapes.Moved"}), HasSubstr("delegate Shapes.Moved\n"));
}

TEST(Inspect, APlanAsJson) {
  const json plan = json::parse(Inspect({kPlan, {}, true}));
  EXPECT_EQ(plan.at("assembly"), "Shapes");
  EXPECT_EQ(plan.at("format_version"), 1);
  EXPECT_EQ(plan.at("dependencies").at(0).at("assembly"), "mscorlib");
  EXPECT_EQ(MemberNamed(plan.at("types"), "Shapes.IShape").at("kind"), "interface");
  EXPECT_EQ(plan.at("omissions"), json::parse(R"json([{
    "subject": "Shapes.Circle.Trace(System.TypedReference)",
    "reason": "it uses the ref struct System.TypedReference"}])json"));
}

TEST(Inspect, ATypeAsJson) {
  const json type = json::parse(Inspect({kPlan, "Shapes.Circle", true}));
  EXPECT_EQ(type.at("base"), "Shapes.Shape`1[System.Int32]");
  EXPECT_EQ(type.at("constructors").at(0).at("parameters").at(1), json::parse(R"({
    "name": "label", "type": "System.String", "default": "null", "marshal": "UserData"})"));
  EXPECT_EQ(MemberNamed(type.at("static_members"), "Mask").at("field").at("value"),
            "18446744073709551615");

  const json& members = type.at("instance_members");
  const json moves = MemberNamed(members, "Move").at("overloads");
  EXPECT_EQ(moves.at(0).at("parameters").at(1).at("modifier"), "out");
  EXPECT_EQ(moves.at(1).at("key"), "Move(System.Int32)");
  EXPECT_EQ(MemberNamed(members, "fill").at("overloads").at(0).at("name"), "Paint");
  EXPECT_EQ(MemberNamed(members, "Size").at("setter").at("declaring_type"), type.at("base"));
  EXPECT_FALSE(MemberNamed(members, "Area").contains("setter"));
}

TEST(Inspect, AnUnknownTypeGetsSuggestions) {
  EXPECT_THAT([] { Inspect({kPlan, "shape"}); }, Failure("did you mean Shapes.Shape`1?"));
  EXPECT_THAT([] { Inspect({kPlan, "Square"}); }, Failure("has no type Square; leave the type"));
}

TEST(Inspect, AFolderIsNotAPlan) {
  EXPECT_THAT([] { Inspect({"tests/schema/v1", {}}); }, Failure("is a folder"));
}

TEST(Inspect, OnlyInheritedMembersNeedAnotherPlan) {
  const fs::path alone = fs::path(testing::TempDir()) / "Shapes.zmeta";
  WriteBytes(alone, ReadBytes(kPlan));
  EXPECT_EQ(Inspect({alone, {}}), Inspect({kPlan, {}}));
  EXPECT_EQ(Inspect({alone, "Shapes.Point"}), Inspect({kPlan, "Shapes.Point"}));
  EXPECT_THAT([&] { Inspect({alone, "Shapes.Circle"}); }, Failure("mscorlib.zmeta: No such file"));
}

}  // namespace
}  // namespace zmeta::tools
