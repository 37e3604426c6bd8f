// Calls the typed entries as compiled code does, so the C++ compiler is the judge of the ABI.
#include "runtime/host/il2cpp/typed_entry.h"

#include <gtest/gtest.h>

#include <array>
#include <tuple>
#include <utility>

namespace zmeta::host::il2cpp {
namespace {

template <typename T, size_t Count>
using Many = std::array<T, Count>;

template <typename First, typename Second>
struct Two {
  bool operator==(const Two&) const = default;
  First first;
  Second second;
};

#pragma pack(push, 1)
struct Packed {
  bool operator==(const Packed&) const = default;
  uint8_t first;
  float second;
};
#pragma pack(pop)

template <typename T>
void AddMembers(ValueShape& shape, uint32_t offset);

template <typename T>
ValueShape ShapeOf() {
  if constexpr (std::is_floating_point_v<T>) {
    return ValueShape::Floating(sizeof(T));
  } else if constexpr (std::is_signed_v<T> && sizeof(T) < sizeof(int32_t)) {
    return ValueShape::Signed(sizeof(T));
  } else if constexpr (std::is_integral_v<T>) {
    return ValueShape::Integer(sizeof(T));
  } else {
    ValueShape shape = ValueShape::Struct(sizeof(T), alignof(T));
    AddMembers<T>(shape, 0);
    return shape;
  }
}

template <typename T>
void AddMembers(ValueShape& shape, uint32_t offset) {
  if constexpr (std::is_arithmetic_v<T>) {
    shape.AddScalar(offset, ShapeOf<T>());
  } else if constexpr (requires { typename T::value_type; }) {
    using Member = typename T::value_type;
    for (uint32_t at = 0; at < sizeof(T); at += sizeof(Member))
      AddMembers<Member>(shape, offset + at);
  } else {
    AddMembers<decltype(T::first)>(shape, offset);
    AddMembers<decltype(T::second)>(shape, offset + offsetof(T, second));
  }
}

template <typename Result, typename... Arguments>
Result CallEntry(void (*body)(void**, void*), Arguments... arguments) {
  const std::array shapes{ShapeOf<Arguments>()..., ShapeOf<uintptr_t>()};
  const TypedMethod method{{}, LayOutCall(*NativeAbi(), ShapeOf<Result>(), shapes), body};
  const Code entry = TypedEntryFor(method.layout);
  return reinterpret_cast<Result (*)(Arguments..., const TypedMethod*)>(entry)(arguments...,
                                                                               &method);
}

// Whether the arguments arrive, and the result comes back, unchanged.
template <typename Result, typename... Arguments>
bool RoundTrips(Result result, Arguments... arguments) {
  static std::tuple<Arguments...> received;
  static Result reply;
  reply = result;
  const auto body = [](void** values, void* space) {
    const auto next = [&values] { return *values++; };
    received = std::tuple<Arguments...>{Load<Arguments>(next())...};
    Store(space, reply);
  };
  return CallEntry<Result>(body, arguments...) == result && received == std::tuple(arguments...);
}

class TypedEntry : public testing::Test {
 protected:
  void SetUp() override {
    if (!NativeAbi()) GTEST_SKIP() << "this processor has no typed entry";
  }
};

constexpr Many<float, 3> kVector{1.5F, 2.5F, 3.5F};
constexpr Many<float, 4> kQuaternion{4.5F, 5.5F, 6.5F, 7.5F};
constexpr Many<int64_t, 2> kPair{-8, 9};

TEST_F(TypedEntry, Scalars) {
  EXPECT_TRUE(RoundTrips(int8_t{-1}, int16_t{-2}, 3.5F, int64_t{1} << 40, 4.5));
  EXPECT_TRUE(RoundTrips(1.5F, true));
  EXPECT_TRUE(RoundTrips(2.5, 1));
}

// What a caller sees that reads all 32 bits of a narrow result, as those on Apple's ARM64 do.
int32_t RegisterAfterReturning(const ValueShape& result) {
  const std::array arguments{ShapeOf<uintptr_t>()};
  const TypedMethod method{{},
                           LayOutCall(*NativeAbi(), result, arguments),
                           [](void** /*values*/, void* space) { Store(space, uint16_t{0x80FE}); }};
  return reinterpret_cast<int32_t (*)(const TypedMethod*)>(TypedEntryFor(method.layout))(&method);
}

TEST_F(TypedEntry, ANarrowResultIsExtended) {
  EXPECT_EQ(RegisterAfterReturning(ValueShape::Signed(1)), -2);
  EXPECT_EQ(RegisterAfterReturning(ValueShape::Signed(2)), 0x80FE - 0x10000);
  EXPECT_EQ(RegisterAfterReturning(ValueShape::Integer(1)), 0xFE);
  EXPECT_EQ(RegisterAfterReturning(ValueShape::Integer(2)), 0x80FE);
}

TEST_F(TypedEntry, MoreScalarsThanRegisters) {
  EXPECT_TRUE(RoundTrips(0, 1, 2, 3, 4, 5, 6, 7, 8, int8_t{9}, int16_t{10}, 11));
  EXPECT_TRUE(RoundTrips(0, 1.0, 2.0F, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0F, 10.0F, 11));
}

TEST_F(TypedEntry, StructsOfFloats) {
  EXPECT_TRUE(RoundTrips(kVector, 1, kQuaternion, 2.5F, Many<float, 2>{8, 9}));
  EXPECT_TRUE(RoundTrips(kQuaternion, kVector, kVector, kQuaternion, 1.5F, kVector, 2.5F));
  EXPECT_TRUE(RoundTrips(Many<double, 4>{1, 2, 3, 4}, Many<double, 3>{5, 6, 7}, 8.0));
  EXPECT_TRUE(RoundTrips(Many<float, 2>{1, 2}, Many<float, 1>{3}));
}

TEST_F(TypedEntry, MixedStructs) {
  EXPECT_TRUE(
      RoundTrips(Two<int64_t, double>{1, 2}, Two<double, int32_t>{3, 4}, Two<float, int>{5, 6}));
  EXPECT_TRUE(RoundTrips(Two<double, int64_t>{1, 2}, Two<Many<float, 3>, int32_t>{kVector, 3}));
  EXPECT_TRUE(RoundTrips(Two<float, double>{1, 2}, Two<float, double>{3, 4}));
  EXPECT_TRUE(RoundTrips(Many<uint8_t, 3>{1, 2, 3}, Many<uint8_t, 3>{4, 5, 6}, 7));
  EXPECT_TRUE(RoundTrips(Packed{1, 2}, 3, Packed{4, 5}, 6.5F));
}

TEST_F(TypedEntry, StructsInMemory) {
  const Many<float, 16> matrix{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  EXPECT_TRUE(RoundTrips(matrix, 1, matrix, kVector, 2));
  EXPECT_TRUE(RoundTrips(kPair, 1, kPair, kPair, kPair, kPair, 2, matrix));
}

TEST_F(TypedEntry, AnExceptionUnwindsThroughIt) {
  EXPECT_THROW(CallEntry<int>([](void**, void*) { throw std::bad_alloc(); }, 1), std::bad_alloc);
}

TEST_F(TypedEntry, NoneServesHundredsOfStackWords) {
  const std::vector arguments(300, ShapeOf<int64_t>());
  EXPECT_EQ(TypedEntryFor(LayOutCall(*NativeAbi(), {}, arguments)), nullptr);
}

}  // namespace
}  // namespace zmeta::host::il2cpp
