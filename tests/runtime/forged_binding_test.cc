// The binder's reading of a plan whose checksums are right and whose contents are not. It needs no
// host, so it has the empty test double.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runtime/binding/relations.h"
#include "tests/fuzz/hostless_binder.h"
#include "tests/schema/file_editor.h"

namespace zmeta {
namespace {

TEST(ForgedPlan, ANullableOfNothingIsAnError) {
  constexpr size_t kKindOffset = 20;
  const std::filesystem::path folder = testing::TempDir() + "/forged";
  std::filesystem::create_directory(folder);
  for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/other_build"))
    WriteBytes(folder / file.path().filename(), ReadBytes(file));

  const std::vector<uint8_t> bytes = ReadBytes(folder / "Shapes.zmeta");
  const Plan plan("Shapes", bytes);
  const std::array kind_and_storage = {TypeKind::Nullable, TypeKind::Nullable};
  WriteBytes(folder / "Shapes.zmeta", Forge(bytes, &plan.type(plan.FindType("Shapes.Point")),
                                            kKindOffset, kind_and_storage));

  fuzz::HostlessBinder state(PlanSource::OfFolder(folder, /*copies=*/false));
  TypeBinding& point = *state.binder.FindType("Shapes.Point");
  EXPECT_THAT([&] { Unlifted(point); },
              testing::ThrowsMessage<PlanError>(testing::HasSubstr("lacks its element type")));
}

}  // namespace
}  // namespace zmeta
