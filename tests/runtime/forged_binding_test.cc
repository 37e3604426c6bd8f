// The binder's reading of a plan whose checksums are right and whose contents are not. It needs no
// host, so it has the empty test double.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "schema/model/relations.h"
#include "tests/fuzz/hostless_binder.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

// The plans of a small assembly, in which one type has been made a Nullable.
std::unique_ptr<PlanSource> WithNullable(std::string_view type_name) {
  constexpr size_t kKindOffset = 20;
  const std::filesystem::path folder = testing::TempDir() + "/forged";
  std::filesystem::create_directory(folder);
  for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/other_build"))
    WriteBytes(folder / file.path().filename(), ReadBytes(file));

  const std::vector<uint8_t> bytes = ReadBytes(folder / "Shapes.zmeta");
  const Plan plan("Shapes", bytes);
  const std::array kind_and_storage = {TypeKind::Nullable, TypeKind::Nullable};
  WriteBytes(folder / "Shapes.zmeta",
             Forge(bytes, &plan.type(plan.FindType(type_name)), kKindOffset, kind_and_storage));
  return PlanSource::OfFolder(folder, /*copies=*/false);
}

TEST(ForgedPlan, ANullableOfNothingIsAnError) {
  fuzz::HostlessBinder state(WithNullable("Shapes.Point"));
  Type& point = *state.binder.FindType("Shapes.Point");
  EXPECT_THAT([&] { Unlifted(point); },
              testing::ThrowsMessage<PlanError>(testing::HasSubstr("lacks its element type")));
}

TEST(ForgedPlan, NoValueConvertsToANullableDefinition) {
  fuzz::HostlessBinder state(WithNullable("Shapes.Shape`1"));
  Binder& binder = state.binder;
  EXPECT_FALSE(HasStandardConversion(binder, binder.CoreType(TypeKind::Int32),
                                     *binder.FindType("Shapes.Shape`1")));
}

}  // namespace
}  // namespace zmeta
