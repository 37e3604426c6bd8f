#include <thread>

#include "runtime/host/il2cpp/il2cpp_host.h"
#include "tests/conformance/test_host.h"
#include "tests/il2cpp/real_build.h"

namespace zmeta::host {
namespace {

using RealMetadata = RealBuild;

TEST_F(RealMetadata, AnAssemblyIsFoundByItsExactName) {
  EXPECT_NE(host_->FindAssembly("Fixtures.Core"), nullptr);
  EXPECT_EQ(host_->FindAssembly("MSCORLIB"), nullptr);
  EXPECT_EQ(host_->FindAssembly("mscorlib.dll"), nullptr);
  EXPECT_EQ(host_->FindAssembly("NoSuchAssembly"), nullptr);
}

TEST_F(RealMetadata, ClassesAreFoundByName) {
  Assembly* core = host_->FindAssembly("mscorlib");
  Class* list = Find("System.Collections.Generic.List`1");
  Class* nested = host_->FindClass(core, {"", "Enumerator", list, 0});
  ASSERT_NE(nested, nullptr);
  EXPECT_TRUE(host_->QualifiedName(nested).starts_with(
      "System.Collections.Generic.List`1+Enumerator, mscorlib, Version="));
  EXPECT_EQ(host_->FindClass(core, {"", "Absent", list, 0}), nullptr);
  EXPECT_EQ(host_->FindClass(core, {"System", "math", nullptr, 0}), nullptr);
}

TEST_F(RealMetadata, AGuessIsTheMethodAtThatOrdinal) {
  Class* version = Find("System.Version");
  void* cursor = nullptr;
  uint32_t ordinal = 0;
  while (Method* method = host_->NextMethod(version, &cursor)) {
    EXPECT_EQ(host_->GuessMethod(version, 0, ordinal++), method);
  }
  EXPECT_GT(ordinal, 5U);
  EXPECT_EQ(host_->GuessMethod(version, 0, ordinal), nullptr);
}

TEST_F(RealMetadata, ParametersShowByRefsAndPointers) {
  Method* parse = MethodOf(Find("System.Int32"), "TryParse(System.String,System.Int32&)");
  EXPECT_EQ(host_->ParameterType(parse, 1).klass, Find("System.Int32"));
  EXPECT_TRUE(host_->ParameterType(parse, 1).by_ref);
  EXPECT_EQ(host_->ParameterType(parse, Host::kResult).klass, Find("System.Boolean"));
  Method* append = MethodOf(Find("System.Text.StringBuilder"), "Append(System.Char*,System.Int32)");
  EXPECT_EQ(host_->ParameterType(append, 0).klass, nullptr);
}

TEST_F(RealMetadata, FieldsAndLayouts) {
  Class* vector = Fixture("Structs.ThreeFloats");
  EXPECT_EQ(host_->FindField(vector, "b").offset, kObjectHeaderSize + sizeof(float));
  EXPECT_EQ(host_->LayoutOf(vector).size, sizeof(ThreeFloats));
  EXPECT_FALSE(host_->LayoutOf(vector).holds_references);
  EXPECT_TRUE(host_->LayoutOf(Find("System.Collections.DictionaryEntry")).holds_references);
  EXPECT_NE(host_->FindField(Find("System.Exception"), "_message").field, nullptr);
  EXPECT_EQ(host_->FindField(Find("System.FormatException"), "_message").field, nullptr);
}

TEST_F(RealMetadata, TheWrongNumberOfTypeArgumentsIsAnError) {
  EXPECT_THROW(Close("System.Nullable`1", {Find("System.Int32"), Find("System.Int32")}),
               std::runtime_error);
}

TEST_F(RealMetadata, AnUnknownThreadGetsNoHost) {
  if (kOnWeb) GTEST_SKIP() << "the web has no threads";
  std::thread([] {
    EXPECT_TRUE(FailsWith("does not know this thread", [] { NewIl2CppHost(library()); }));
  }).join();
}

}  // namespace
}  // namespace zmeta::host
