#include "runtime/host/il2cpp/thunks.h"

#include <gtest/gtest.h>

#include <array>
#include <vector>

namespace zmeta::host::il2cpp {
namespace {

using enum Storage;

Guarded Choose(Storage result, const std::vector<Storage>& values) {
  return ChooseThunk(result, values);
}

TEST(Thunks, AreSharedByShape) {
  const Guarded thunk = Choose(kInt32, {kAddress, kInt32});
  ASSERT_NE(thunk, nullptr);
  EXPECT_EQ(Choose(kInt32, {kNativeInt, kInt16}), thunk);
  EXPECT_NE(Choose(kInt32, {kAddress, kFloat}), thunk);
  EXPECT_NE(Choose(kInt8, {kAddress, kInt32}), thunk);
}

TEST(Thunks, LeaveOtherShapesToTheInvoker) {
  EXPECT_EQ(Choose(kStruct, {}), nullptr);
  EXPECT_EQ(Choose(kVoid, {kStruct}), nullptr);
  EXPECT_EQ(Choose(kVoid, {kInt32, kAddress}), nullptr);
  EXPECT_EQ(Choose(kVoid, {kFloat, kDouble}), nullptr);
  EXPECT_NE(Choose(kVoid, std::vector(kMaxThunkValues, kAddress)), nullptr);
  EXPECT_EQ(Choose(kVoid, std::vector(kMaxThunkValues + 1, kAddress)), nullptr);
}

TEST(Thunks, LeaveANarrowSignedResultToTheTypedEntry) {
  const std::array target{kAddress};
  EXPECT_NE(ChooseCompiledEntry(kUInt8, target), nullptr);
  EXPECT_EQ(ChooseCompiledEntry(kInt8, target), nullptr);
  EXPECT_EQ(ChooseCompiledEntry(kInt16, target), nullptr);
}

TEST(Thunks, PassTheValuesAndThenTheMethod) {
  double (*code)(void*, float, float, Method*) = [](void* receiver, float a, float b,
                                                    Method* method) {
    return Load<int>(receiver) + a * 10.0 + b * 100.0 + Load<int>(method) * 1000;
  };
  int one = 1;
  int four = 4;
  int* receiver = &one;
  float two = 2;
  float three = 3;
  std::array<void*, 3> arguments{&receiver, &two, &three};
  const Callee callee{.code = reinterpret_cast<void*>(code),
                      .method = reinterpret_cast<Method*>(&four)};
  double result = 0;
  Choose(kDouble, {kAddress, kFloat, kFloat})(callee, arguments.data(), &result);
  EXPECT_EQ(result, 4321);
}

}  // namespace
}  // namespace zmeta::host::il2cpp
