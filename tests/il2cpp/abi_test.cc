// Each ABI's rules, against its specification. typed_entry_test.cc checks this machine's ABI
// against the compiler.
#include "runtime/host/il2cpp/abi.h"

#include <gtest/gtest.h>

#include <string>

namespace zmeta::host::il2cpp {
namespace {

const ValueShape kByte = ValueShape::Integer(1);
const ValueShape kLong = ValueShape::Integer(8);
const ValueShape kReal4 = ValueShape::Floating(4);
const ValueShape kReal8 = ValueShape::Floating(8);

ValueShape Repeated(const ValueShape& member, uint32_t count) {
  ValueShape shape = ValueShape::Struct(member.size * count, member.alignment);
  for (uint32_t i = 0; i < count; ++i) shape.AddScalar(i * member.size, member);
  return shape;
}

// "i0" and "f0" are registers, "s8" is a stack offset, and "*" marks an address.
std::string Describe(const Placement& placement) {
  std::string text = placement.is_indirect ? "*" : "";
  for (const Piece& piece : placement.pieces) {
    text += "ifs"[static_cast<int>(piece.area)];
    text += std::to_string(piece.area == Area::kStack ? piece.offset : piece.offset / 8);
  }
  return text;
}

std::string Call(Abi abi, const ValueShape& result, const std::vector<ValueShape>& arguments) {
  const CallLayout layout = LayOutCall(abi, result, arguments);
  std::string text = Describe(layout.result) + " <-";
  for (const Placement& argument : layout.arguments) text += " " + Describe(argument);
  return text;
}

TEST(Abi, SystemVPutsEachWordOfASmallStructInARegister) {
  EXPECT_EQ(Call(Abi::kSystemV, Repeated(kReal4, 3), {kLong, Repeated(kReal4, 3), kReal8, kLong}),
            "f0f1 <- i0 f0f1 f2 i1");
  EXPECT_EQ(Call(Abi::kSystemV, Repeated(kReal4, 5), {Repeated(kReal4, 5), kLong}), "*i0 <- s0 i1");
}

TEST(Abi, SystemVGoesOnUsingRegistersAfterAStructThatDidNotFit) {
  const ValueShape pair = Repeated(kLong, 2);
  EXPECT_EQ(Call(Abi::kSystemV, {}, {pair, pair, kLong, pair, kLong, kByte}),
            " <- i0i1 i2i3 i4 s0 i5 s16");
}

TEST(Abi, WindowsCountsPositionsAndPassesOddSizesByAddress) {
  EXPECT_EQ(Call(Abi::kWindowsX64, kReal4,
                 {kLong, kReal4, Repeated(kReal4, 2), Repeated(kByte, 3), kReal8, kLong}),
            "f0 <- i0 f1 i2 *i3 s0 s8");
  EXPECT_EQ(Call(Abi::kWindowsX64, Repeated(kReal4, 3), {kLong, kReal8}), "*i0 <- i1 f2");
  EXPECT_EQ(Call(Abi::kWindowsX64, Repeated(kReal4, 2), {}), "i0 <-");
}

TEST(Abi, Arm64GivesEachOfAFewFloatsARegister) {
  const ValueShape vector = Repeated(kReal4, 3);
  EXPECT_EQ(Call(Abi::kArm64, Repeated(kReal8, 4), {vector, vector, vector, kReal4, kLong}),
            "f0f1f2f3 <- f0f1f2 f3f4f5 s0 s16 i0");
  EXPECT_EQ(Call(Abi::kArm64, Repeated(kReal4, 5), {Repeated(kReal4, 5), Repeated(kByte, 9)}),
            "*i8 <- *i0 i1i2");
}

TEST(Abi, Arm32AlignsWideValuesAndReturnsOnlyOneWordOfAStruct) {
  const ValueShape word = ValueShape::Integer(4);
  EXPECT_EQ(Call(Abi::kArm32, kReal8, {word, kLong, kByte, Repeated(kReal4, 3), kReal4, kReal8}),
            "i0 <- s0 s8 s16 s20 s32 s40");
  EXPECT_EQ(Call(Abi::kArm32, Repeated(kReal4, 2), {word, Repeated(kLong, 1)}), "*s0 <- s4 s8");
  EXPECT_EQ(Call(Abi::kArm32, Repeated(kByte, 3), {word}), "i0 <- s0");
}

TEST(Abi, WasmPassesAStructByAddressUnlessItWrapsOneScalar) {
  ValueShape in_union = Repeated(kReal4, 1);
  in_union.AddByteArray(0, 0);
  EXPECT_EQ(Call(Abi::kWasm32, Repeated(kReal4, 1), {Repeated(kLong, 1), in_union, kByte}),
            "i0 <- s0 *s8 s16");
  EXPECT_EQ(Call(Abi::kWasm32, Repeated(kByte, 2), {kReal8, Repeated(kByte, 2)}), "*s0 <- s8 *s16");
}

TEST(Abi, OnlyAppleArm64PacksTheStack) {
  const ValueShape pair = Repeated(kLong, 2);
  const std::vector arguments{pair, pair, pair, pair, kByte, kByte, Repeated(kByte, 3), kLong};
  EXPECT_EQ(Call(Abi::kArm64, {}, arguments), " <- i0i1 i2i3 i4i5 i6i7 s0 s8 s16 s24");
  EXPECT_EQ(Call(Abi::kAppleArm64, {}, arguments), " <- i0i1 i2i3 i4i5 i6i7 s0 s1 s8 s16");
}

}  // namespace
}  // namespace zmeta::host::il2cpp
