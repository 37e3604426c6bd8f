#include <malloc.h>

#include "runtime/host/il2cpp/il2cpp_host.h"
#include "runtime/host/il2cpp/thunks.h"
#include "tests/conformance/test_host.h"
#include "tests/il2cpp/real_build.h"

#ifdef __EMSCRIPTEN__
#define mallinfo2 mallinfo
#endif

namespace zmeta::host {
namespace {

using RealCalls = RealBuild;

constexpr char kList[] = "System.Collections.Generic.List`1";

TEST_F(RealCalls, Scalars) {
  Class* math = Find("System.Math");
  EXPECT_EQ(Call(math, "Max(System.Int32,System.Int32)", -3, -7).As<int32_t>(), -3);
  EXPECT_EQ(Call(math, "Abs(System.Single)", -1.5F).As<float>(), 1.5F);
  EXPECT_EQ(Call(math, "Sqrt(System.Double)", 6.25).As<double>(), 2.5);
  EXPECT_EQ(Call(Find("System.String"), "get_Chars(System.Int32)", String(u"aé"), 1).As<char16_t>(),
            u'é');
}

TEST_F(RealCalls, ACommonSignatureCallsTheMethodsCodeDirectly) {
  Method* max = MethodOf(Find("System.Math"), "Max(System.Int32,System.Int32)");
  const std::array values{il2cpp::Storage::kInt32, il2cpp::Storage::kInt32};
  const Callee callee = host_->Prepare(max);
  EXPECT_EQ(callee.inner, il2cpp::AsInner(il2cpp::ChooseThunk(il2cpp::Storage::kInt32, values)));
  EXPECT_EQ(callee.code, reinterpret_cast<void*>(il2cpp::InfoOf(max)->code));
}

TEST_F(RealCalls, ByRefsAndPointers) {
  int32_t parsed = 0;
  EXPECT_TRUE(
      Call(Find("System.Int32"), "TryParse(System.String,System.Int32&)", String(u"42"), &parsed)
          .As<bool>());
  EXPECT_EQ(parsed, 42);
  // Five values are too many for a thunk.
  EXPECT_EQ(
      New(Find("System.String"), "(System.SByte*,System.Int32,System.Int32,System.Text.Encoding)",
          "hello", 1, 3, Call(Find("System.Text.Encoding"), "get_UTF8()").object())
          .text(),
      "ell");
}

TEST_F(RealCalls, Constructors) {
  Class* version = Find("System.Version");
  const std::string four = "(System.Int32,System.Int32,System.Int32,System.Int32)";
  EXPECT_EQ(Call(version, "ToString()", New(version, four, 1, 2, 3, 4).object()).text(), "1.2.3.4");
  EXPECT_TRUE(New(version, four, -1, 2, 3, 4).thrown().starts_with("System.ArgumentOutOfRange"));
  EXPECT_EQ(New(Find("System.String"), "(System.Char,System.Int32)", int{'x'}, 3).text(), "xxx");
  EXPECT_TRUE(New(Find("System.DateTime"), "(System.Int64)", int64_t{-1})
                  .thrown()
                  .starts_with("System.ArgumentOutOfRange"));
  EXPECT_TRUE(FailsWith("is abstract", [&] { New(Find("System.IO.Stream"), "()"); }));
}

TEST_F(RealCalls, VirtualAndInterfaceDispatch) {
  Class* object = Find("System.Object");
  Object* box = Box(Find("System.Int32"), 42);
  EXPECT_EQ(Call(object, "ToString()", box).text(), "System.Int32");
  EXPECT_EQ(CallVirtual(object, "ToString()", box).text(), "42");
  EXPECT_EQ(CallVirtual(Find("System.IComparable"), "CompareTo(System.Object)", box,
                        Box(Find("System.Int32"), 50))
                .As<int32_t>(),
            -1);
  EXPECT_EQ(CallVirtual(object, "ToString()", Box(Find("System.DayOfWeek"), 1)).text(), "Monday");
  EXPECT_TRUE(FailsWith("is not a method of System.Int32",
                        [&] { CallVirtual(Find("System.IDisposable"), "Dispose()", box); }));
  EXPECT_TRUE(FailsWith("System.IDisposable.Dispose() is abstract",
                        [&] { Call(Find("System.IDisposable"), "Dispose()", box); }));
}

TEST_F(RealCalls, AnArraysGenericInterface) {
  Class* int32 = Find("System.Int32");
  const Dimension length{0, 2};
  Object* array = nullptr;
  host_->NewArray(host_->ArrayClass(int32, 0), {&length, 1}, &array);
  Store(ArrayElements(array) + sizeof(int32_t), 7);
  EXPECT_EQ(CallVirtual(Close("System.Collections.Generic.IList`1", {int32}),
                        "get_Item(System.Int32)", array, 1)
                .As<int32_t>(),
            7);
}

TEST_F(RealCalls, FullySharedGenerics) {
  NeedFullSharing();
  Class* floats = Close(kList, {Find("System.Single")});
  Object* list = New(floats, "()").object();
  Call(floats, "Add(System.Single)", list, 1.5F).RequireReturned();
  EXPECT_EQ(Call(floats, "get_Item(System.Int32)", list, 0).As<float>(), 1.5F);
  EXPECT_TRUE(
      Call(floats, "get_Item(System.Int32)", list, 1).thrown().starts_with("System.Argument"));
}

TEST_F(RealCalls, AFullySharedStructBoxedOrNot) {
  NeedFullSharing();
  struct Pair {
    float key;
    int16_t value;
  };
  Class* klass = Close("System.Collections.Generic.KeyValuePair`2",
                       {Find("System.Single"), Find("System.Int16")});
  auto pair = New(klass, "(System.Single,System.Int16)", 2.0F, 3).As<Pair>();
  EXPECT_EQ(Call(klass, "get_Value()", &pair).As<int16_t>(), 3);
  EXPECT_EQ(CallVirtual(Find("System.Object"), "ToString()", Box(klass, pair)).text(), "[2, 3]");
  EXPECT_EQ(CallVirtual(klass, "get_Key()", Box(klass, pair)).As<float>(), 2.0F);
}

TEST_F(RealCalls, AGenericMethodHasCodeOnlyOnceClosed) {
  NeedFullSharing();
  Method* empty = MethodOf(Find("System.Array"), "Empty()");
  EXPECT_TRUE(host_->Summarize(empty).is_generic);
  EXPECT_TRUE(FailsWith("System.Array.Empty() has no code", [&] { host_->Prepare(empty); }));
  Class* vector = Fixture("Structs.ThreeFloats");
  EXPECT_EQ(ClassOf(Call(host_->Prepare(CloseMethod(*host_, empty, {&vector, 1}))).object()),
            host_->ArrayClass(vector, 0));
}

TEST_F(RealCalls, AFailedStaticConstructorIsAnExceptionEachTime) {
  Class* klass = Fixture("StaticConstructors.Failing");
  Method* method = MethodOf(klass, "Read()");
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_TRUE(Call(host_->Prepare(method)).thrown().starts_with("System.TypeInit"));
    Object* object = nullptr;
    EXPECT_FALSE(host_->RunStaticConstructor(klass, &object));
    EXPECT_EQ(ClassOf(object), Find("System.TypeInitializationException"));
    EXPECT_TRUE(FailsWith("Failing", [&] { host_->NewObject(klass, &object); }));
  }
}

// No other test may use this class.
TEST_F(RealCalls, ALookUpRunsNoStaticConstructor) {
  Class* klass = Find("System.DateTimeOffset");
  Field* latest = host_->FindField(klass, "MaxValue").field;
  Method* method = MethodOf(klass, "Equals(System.DateTimeOffset)");
  host_->ParameterType(method, 0);
  host_->LayoutOf(klass);
  std::array<int64_t, 2> value{};
  host_->ReadStatic(latest, &value);
  EXPECT_EQ(value[0], 0);
  host_->Prepare(method);
  host_->ReadStatic(latest, &value);
  EXPECT_GT(value[0], 0);
}

TEST_F(RealCalls, ExceptionsLeakNothing) {
  if (const std::string why = SettingOf("ZMETA_TEST_HOST_LEAKS"); !why.empty()) GTEST_SKIP() << why;
  const Callee parse = host_->Prepare(MethodOf(Find("System.Int32"), "Parse(System.String)"));
  Object* text = String(u"x");
  const auto fail_often = [&](int count) {
    for (int i = 0; i < count; ++i) ASSERT_FALSE(Call(parse, text).returned);
  };
  fail_often(100);
  const size_t before = mallinfo2().uordblks;
  fail_often(10'000);
  // A leaked C++ exception would be more than 100 bytes each.
  EXPECT_LT(mallinfo2().uordblks, before + 100'000);
  EXPECT_TRUE(Call(parse, text).thrown().starts_with("System.FormatException"));
}

TEST_F(RealCalls, ACalleeOutlivesItsHost) {
  const Callee seconds =
      host_->Prepare(MethodOf(Find("System.TimeSpan"), "FromSeconds(System.Double)"));
  host_ = NewIl2CppHost(library());
  EXPECT_EQ(Call(seconds, 2.0).As<int64_t>(), 20'000'000);
}

}  // namespace
}  // namespace zmeta::host
