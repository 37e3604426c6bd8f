#include "runtime/host/il2cpp/layout.h"

#include "tests/il2cpp/fails_with.h"
#include "tests/il2cpp/runtime_double.h"

namespace zmeta::host::il2cpp {
namespace {

TEST(LayoutTest, AcceptsTheKnownLayout) {
  for (const bool apart : {false, true}) {
    InstallRuntimeDouble(DoubleLayout::kKnown, apart);
    EXPECT_FALSE(DetectLayout().has_hybridclr);
  }
}

TEST(LayoutTest, FindsHybridClrsFlagWhereverItLies) {
  const HybridMethodInfo compiled{{.traits = 0x10}, {.has_code = true}};
  const HybridMethodInfo flagged_by_bit{{.traits = 0x30}, {}};
  const HybridMethodInfo flagged_by_bool{{}, {.has_code = true, .is_interpreted = true}};
  for (const bool apart : {false, true}) {
    for (const bool has_bits : {false, true}) {
      InstallRuntimeDouble(
          has_bits ? DoubleLayout::kHybridClrWithBits : DoubleLayout::kHybridClrWithBools, apart);
      const Layout layout = DetectLayout();
      EXPECT_FALSE(layout.IsInterpreted(&compiled));
      EXPECT_EQ(layout.IsInterpreted(&flagged_by_bit), has_bits);
      EXPECT_EQ(layout.IsInterpreted(&flagged_by_bool), !has_bits);
    }
  }
}

TEST(LayoutTest, NamesTheFirstFieldThatMoved) {
  InstallRuntimeDouble(DoubleLayout::kNoVirtualPointer);  // As before Unity 2021.2.
  EXPECT_TRUE(FailsWith("MethodInfo::name", DetectLayout));
  InstallRuntimeDouble(DoubleLayout::kFieldBeforeToken);
  EXPECT_TRUE(FailsWith("MethodInfo::token", DetectLayout));
}

TEST(LayoutTest, RefusesAMethodInfoWithUnknownFields) {
  for (const DoubleLayout layout : {DoubleLayout::kFieldAtEnd, DoubleLayout::kFourFieldsAtEnd}) {
    InstallRuntimeDouble(layout);
    EXPECT_TRUE(FailsWith("the size of MethodInfo", DetectLayout));
  }
}

TEST(LayoutTest, RefusesAnotherObjectHeader) {
  InstallRuntimeDouble();
  api.object_header_size = []() -> uint32_t { return sizeof(void*); };
  EXPECT_TRUE(FailsWith("the header of an object", DetectLayout));
}

}  // namespace
}  // namespace zmeta::host::il2cpp
