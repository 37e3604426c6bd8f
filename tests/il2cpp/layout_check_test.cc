#include "runtime/host/il2cpp/layout_check.h"

#include "tests/il2cpp/fails_with.h"
#include "tests/il2cpp/runtime_double.h"

namespace zmeta::host::il2cpp {
namespace {

TEST(LayoutCheck, AcceptsTheKnownLayout) {
  InstallRuntimeDouble();
  EXPECT_NO_THROW(CheckLayout());
}

TEST(LayoutCheck, NamesTheFirstFieldThatMoved) {
  InstallRuntimeDouble(DoubleLayout::kNoVirtualPointer);  // As before Unity 2021.2.
  EXPECT_TRUE(FailsWith("MethodInfo::name", CheckLayout));
  InstallRuntimeDouble(DoubleLayout::kFieldBeforeToken);
  EXPECT_TRUE(FailsWith("MethodInfo::token", CheckLayout));
}

TEST(LayoutCheck, RefusesAMethodInfoThatACopyWouldCutShort) {
  InstallRuntimeDouble(DoubleLayout::kFieldAtEnd);
  EXPECT_TRUE(FailsWith("the size of MethodInfo", CheckLayout));
}

TEST(LayoutCheck, RefusesAnotherObjectHeader) {
  InstallRuntimeDouble();
  api.object_header_size = []() -> uint32_t { return sizeof(void*); };
  EXPECT_TRUE(FailsWith("the header of an object", CheckLayout));
}

}  // namespace
}  // namespace zmeta::host::il2cpp
