#include <gtest/gtest.h>

#include "builder/metadata/image.h"
#include "tests/metadata/describe.h"
#include "tests/metadata/find_row.h"
#include "tests/metadata/sample_dll.h"
#include "tests/metadata/signatures_dll.h"

namespace zmeta::metadata {
namespace {

const Image& Sample() {
  static const auto kImage = Image::Open(SampleDll());
  return *kImage;
}

const Image& Signatures() {
  static const auto kImage = Image::Open(SignaturesDll());
  return *kImage;
}

TEST(Rows, Identity) {
  EXPECT_EQ(Signatures().assembly().name(), "Signatures");
  EXPECT_EQ(Sample().module().name(), "Sample.dll");
  EXPECT_EQ(Sample().All<AssemblyRef>()[0].name(), "mscorlib");
}

TEST(Rows, GenericParameters) {
  const auto params = FindRow<TypeDef>(Sample(), "Box`2").generic_params();
  ASSERT_EQ(params.size(), 2U);
  EXPECT_EQ(params[1].name(), "TValue");
  EXPECT_EQ(params[0].flags(), 0x14);  // `class` and `new()`.
  const auto constraint = Sample().Get<TypeSpec>(params[0].constraints()[0].constraint());
  EXPECT_EQ(Describe(Sample(), constraint.signature()), "IComparable`1<!0>");
  EXPECT_EQ(FindRow<MethodDef>(Sample(), "Map").generic_params()[0].name(), "TResult");
  EXPECT_THROW(params[2], MetadataError);
}

TEST(Rows, NestingAndAccessors) {
  const auto box = FindRow<TypeDef>(Sample(), "Box`2");
  EXPECT_FALSE(box.enclosing_type());
  EXPECT_TRUE(FindRow<TypeDef>(Sample(), "Lid").enclosing_type() == box);

  EXPECT_EQ(Describe(Sample(), box.properties()[0].signature()), "instance !1(!0)");
  EXPECT_EQ(box.properties()[0].accessors()[0].method().name(), "get_Item");
  EXPECT_EQ(box.properties()[0].accessors()[0].semantics(), MethodSemanticsAttributes::kGetter);
  EXPECT_EQ(box.events()[0].accessors().size(), 2U);
}

ConstantValue ConstantOf(std::string_view field) {
  return FindRow<Field>(Sample(), field).constant().value().value();
}

TEST(Constant, Values) {
  EXPECT_EQ(ConstantOf("Yes").type, ElementType::kBoolean);
  EXPECT_EQ(ConstantOf("Yes").integer, 1);
  EXPECT_EQ(ConstantOf("Letter").integer, 0xFFEE);
  EXPECT_EQ(ConstantOf("Negative").integer, -2);
  EXPECT_EQ(static_cast<uint64_t>(ConstantOf("Largest").integer), UINT64_MAX);
  EXPECT_EQ(ConstantOf("Far").integer, -5000000000);
  EXPECT_EQ(ConstantOf("Half").real, 0.5);
  EXPECT_EQ(AsText(ConstantOf("Text").utf16), std::string_view("a\0\x2D\x4E", 4));
  EXPECT_EQ(ConstantOf("Empty").type, ElementType::kString);
  EXPECT_TRUE(ConstantOf("Nothing").is_null());

  const auto params = FindRow<MethodDef>(Sample(), "Defaults").params();
  EXPECT_FALSE(params[0].constant());
  EXPECT_EQ(params[1].constant()->value().integer, -7);
}

CustomAttribute NoteOn(std::string_view field) {
  const auto attributes = FindRow<Field>(Sample(), field).custom_attributes();
  return FindAttribute(attributes, {"Sample", "NoteAttribute"}).value();
}

TEST(CustomAttribute, Arguments) {
  EXPECT_EQ(Describe(NoteOn("Fixed").DecodeArguments()),
            "(int -1, string text, type Sample.Constants, [double 1.5, double 2.5], char 120)");
  EXPECT_EQ(Describe(NoteOn("Nulls").DecodeArguments()), "(int 0, null, null, null, null)");
  EXPECT_EQ(Describe(NoteOn("Boxes").DecodeArguments()),
            "() {property Anything = [int 1, string two, [bool 1]]}");
}

TEST(CustomAttribute, EnumsAreInt32UnlessLookedUp) {
  const AttributeArguments several = NoteOn("Several").DecodeArguments();
  EXPECT_EQ(several.Find("Anything")->integer, 5);
  EXPECT_EQ(several.Find("Range"), nullptr);

  const auto underlying_type = [](const EnumType& type) {
    if (Sample().NameOf(type.token).name == "Small") return ElementType::kU1;
    EXPECT_EQ(type.serialized_name, "Sample.Wide");
    return ElementType::kI8;
  };
  EXPECT_EQ(Describe(NoteOn("Enums").DecodeArguments(underlying_type)),
            "(enum byte 1) {field Range = enum long -5000000000}");
}

TEST(CustomAttribute, FromAnotherAssembly) {
  const CustomAttribute attribute = FindRow<Field>(Sample(), "Foreign").custom_attributes()[0];
  EXPECT_EQ(attribute.type_name(), (TypeName{"System", "ObsoleteAttribute"}));
  EXPECT_EQ(Describe(attribute.DecodeArguments()), "(string old, bool 1)");
}

TEST(CustomAttribute, Generic) {
  const auto attribute = FindRow<TypeDef>(Signatures(), "Shapes`1").custom_attributes()[0];
  EXPECT_EQ(attribute.type_name().name, "Tag`1");
  EXPECT_EQ(Describe(attribute.DecodeArguments()), "(short -2)");
}

template <typename T>
std::string SignatureOf(std::string_view member) {
  return Describe(Signatures(), FindRow<T>(Signatures(), member).signature());
}

TEST(Signature, Types) {
  EXPECT_EQ(SignatureOf<Field>("Pointer"), "void**");
  EXPECT_EQ(SignatureOf<Field>("Grids"), "!0[rank 3][]");
  EXPECT_EQ(SignatureOf<Field>("Tuple"), "struct ValueTuple`3<int[rank 2], Tag`1<!0>, string>");
  EXPECT_EQ(SignatureOf<MethodDef>("Generic"), "!!1(!!0, typedref, method void(object), bool)");
  EXPECT_EQ(FindRow<MethodDef>(Signatures(), "Generic").signature().generic_parameter_count(), 2U);

  const uint8_t pinned[] = {0x45, 0x10, 0x05};
  const TypeSig local = TypeSig::ParseTypeSpec(Signatures().tables(), {pinned, {"test"}});
  EXPECT_EQ(Describe(Signatures(), local), "byte& pinned");
}

TEST(Signature, Modifiers) {
  EXPECT_EQ(SignatureOf<Field>("Volatile"), "modreq(IsVolatile) int");
  EXPECT_EQ(SignatureOf<MethodDef>("Init"),
            "instance modreq(IsExternalInit) void(modopt(IsConst) modopt(IsLong) int)");

  constexpr TypeName kIn{"System.Runtime.InteropServices", "InAttribute"};
  const TypeSig in = FindRow<MethodDef>(Signatures(), "In").signature().parameters().At(0);
  EXPECT_EQ(in.kind(), ElementType::kByRef);
  EXPECT_TRUE(in.HasModifier(kIn));
  EXPECT_FALSE(in.element().HasModifier(kIn));
}

TEST(Signature, CallingConventions) {
  const MethodSig callback = FindRow<Field>(Signatures(), "Callback").signature().method();
  EXPECT_EQ(callback.convention(), CallingConvention::kC);
  EXPECT_EQ(Describe(Signatures(), callback), "int(nint, nuint)");

  const MethodSig call = FindRow<MemberRef>(Signatures(), "Write").method_signature();
  EXPECT_EQ(call.convention(), CallingConvention::kVarArg);
  EXPECT_EQ(Describe(Signatures(), call), "void(string, int)");
}

}  // namespace
}  // namespace zmeta::metadata
