#include <bit>

#include "schema/spelling.h"
#include "tests/builder/build_fixture.h"

namespace zmeta {
namespace {

using namespace std::string_literals;
using fb::MemberFlags;
using fb::TypeKind;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;

class MembersTest : public BuildFixture {
 protected:
  void SetUp() override {
    options.inputs.push_back(TestAssembly("Odd.dll"));
    omissions = Build().omissions;
  }

  std::string Spell(uint32_t index) {
    const Plan& plan = PlanOf("Core");
    const fb::Constant& constant = plan.constant(index);
    const uint64_t bits = BitsOf(constant);
    return fb::EnumNameTypeKind(constant.kind()) + " "s +
           (constant.kind() >= TypeKind::Decimal  ? std::string(plan.bytes(constant))
            : constant.kind() >= TypeKind::Single ? std::to_string(std::bit_cast<double>(bits))
                                                  : std::to_string(static_cast<int64_t>(bits)));
  }

  Strings omissions;
};

TEST_F(MembersTest, TypesHaveTheirKindsAndNames) {
  EXPECT_EQ(Type("Core.Point").record.kind(), TypeKind::Struct);
  EXPECT_EQ(Type("Core.Visitor").record.kind(), TypeKind::Delegate);
  EXPECT_EQ(Constructors("Core.Visitor"), Strings());
  EXPECT_EQ(Type("Core.Side").record.storage(), TypeKind::Byte);
  EXPECT_TRUE(Has(Type("Core.Side").record, fb::TypeFlags::BitFlags));
  EXPECT_FALSE(Has(Type("Core.Point").record, fb::TypeFlags::Sized));
  const Plan& corlib = PlanOf("mscorlib");  // An empty struct is given a size of 1.
  EXPECT_TRUE(Has(corlib.type(corlib.FindType("System.ValueTuple")), fb::TypeFlags::Sized));

  const FoundType part = Type("Core.Entity+Part");
  EXPECT_EQ(part.plan.string(part.record.name_space()), "Core");
  EXPECT_EQ(part.plan.string(part.record.name()), "Part");
  EXPECT_EQ(part.record.enclosing(), part.plan.FindType("Core.Entity"));

  const Plan& core = PlanOf("mscorlib");
  const auto kind_of = [&](const char* name) { return core.type(core.FindType(name)).kind(); };
  EXPECT_EQ(kind_of("System.Decimal"), TypeKind::Decimal);
  EXPECT_EQ(kind_of("System.Nullable`1"), TypeKind::Nullable);
  EXPECT_EQ(kind_of("System.Enum"), TypeKind::Class);
  EXPECT_EQ(kind_of("System.MulticastDelegate"), TypeKind::Class);
}

TEST_F(MembersTest, ConstantsHoldTheirValues) {
  EXPECT_EQ(Spell(Member("Core.Calls", "Text").record.detail()), "String a\0\u00e9\uFFFD"s);
  EXPECT_EQ(Spell(Member("Core.Calls", "Largest").record.detail()), "UInt64 -1");
  EXPECT_EQ(Spell(Member("Core.Calls", "Half").record.detail()), "Single 0.500000");
  EXPECT_EQ(Spell(Member("Core.Side", "Right").record.detail()), "Byte 200");
  const fb::Member& price = Member("Core.Calls", "Price").record;
  EXPECT_EQ(price.kind(), fb::MemberKind::Field);
  EXPECT_TRUE(Has(price, MemberFlags::ReadOnly));
}

TEST_F(MembersTest, OptionalParametersHoldTheirDefaults) {
  const FoundMember method = Member("Core.Calls", "Defaults");
  Strings defaults;
  for (const fb::Parameter& parameter : method.plan.parameters(method.record)) {
    defaults.push_back(Spell(parameter.default_value()));
  }
  EXPECT_EQ(defaults,
            Strings({"Void 0", "Struct \2\1\0\0\0\0\0\0"s, "Int32 -3", "Byte 200",
                     "Decimal \0\0\1\x80\0\0\0\0\x0f\0\0\0\0\0\0\0"s, "Void 0", "Void 0"}));
  EXPECT_EQ(method.plan.parameter_name(method.index, 2), "count");
}

TEST_F(MembersTest, ByRefParametersKeepTheirDirection) {
  using fb::ParameterFlags;
  const FoundMember method = Member("Odd.Members", "ByRef");
  std::vector<ParameterFlags> flags;
  for (const fb::Parameter& parameter : method.plan.parameters(method.record)) {
    flags.push_back(static_cast<ParameterFlags>(parameter.flags()));
  }
  EXPECT_EQ(flags, std::vector({ParameterFlags::ByRef, ParameterFlags::ByRef | ParameterFlags::Out,
                                ParameterFlags::ByRef | ParameterFlags::In}));
  EXPECT_TRUE(Has(method.record, MemberFlags::ReturnsByRef));
}

TEST_F(MembersTest, MethodsHaveTheirFlags) {
  const auto flags_of = [&](const char* type, const char* name) {
    return static_cast<MemberFlags>(Member(type, name).record.flags());
  };
  EXPECT_EQ(flags_of("Core.Calls", "Shapes"), MemberFlags::Static | MemberFlags::Variadic);
  EXPECT_EQ(flags_of("Core.Calls", "Twice"),
            MemberFlags::Static | MemberFlags::Extension | MemberFlags::Obsolete);
  EXPECT_EQ(flags_of("Core.Point", "op_Explicit"), MemberFlags::Static | MemberFlags::Operator);
  EXPECT_EQ(flags_of("Core.INamed", "get_Name"),
            MemberFlags::Virtual | MemberFlags::Abstract | MemberFlags::PropertyAccessor);
  EXPECT_EQ(flags_of("Core.Entity", "add_Changed"), MemberFlags::EventAccessor);
  EXPECT_FALSE(Has(Member("Core.Visitor", "Invoke").record, MemberFlags::Virtual));
  EXPECT_TRUE(Has(Type("Core.Calls").record, fb::TypeFlags::Extensions));
}

TEST_F(MembersTest, ArraysPointersAndConstraintsArePlanned) {
  EXPECT_EQ(Meaning("Core.Calls", "Shapes", Scope::kStatic),
            Strings({"Calls.Shapes(System.Int32*[],System.Int32[,],"
                     "System.Nullable`1[System.Int32],System.String[])"}));
  const FoundMember method = Member("Core.Store`1", "Convert");
  const auto parameters = method.plan.generic_parameters(method.record);
  ASSERT_EQ(parameters.size(), 1);
  const auto constraints = method.plan.list(parameters[0].constraints());
  ASSERT_EQ(constraints.size(), 1);
  EXPECT_EQ(SpellType(method.plan, constraints[0], {}), "Core.INamed");
}

TEST_F(MembersTest, AnUnbindableMemberIsReportedAndTheRestOfItsTypeWorks) {
  EXPECT_EQ(Names("Odd.Members"), Strings({"Both", "Call", "Equals", "Fixed", "GetHashCode",
                                           "GetType", "Length", "ToString", "Volatile"}));
  EXPECT_EQ(Meaning("Odd.Members", "Length"), Strings({"Members.Length(System.String)"}));
  const std::string in = "Odd: Odd.Members.";
  EXPECT_THAT(omissions,
              IsSupersetOf({
                  in + "Gone(Core.Gone): it needs Core.Gone, which Core does not have",
                  in + "Leak(Odd.Secret): it uses Odd.Secret, which is not public",
                  in + "Length(System.ReadOnlySpan`1[System.Char]): it uses the ref struct "
                       "System.ReadOnlySpan`1",
                  in + "Modified(System.Int32): it has the unknown required modifier Random",
                  in + "Print(): it takes a variable argument list",
                  in + "Reference: it stores a managed reference",
                  in + "Typed(System.TypedReference): it uses the ref struct System.TypedReference",
              }));
}

TEST_F(MembersTest, ASignatureThatNestsTooDeeplyCostsOneMember) {
  EXPECT_THAT(omissions, Contains(HasSubstr("Odd.Deep.set_Tower: it cannot be read")));
  EXPECT_EQ(Meaning("Odd.Deep", "Shallow"), Strings({"Deep.Shallow"}));
}

TEST_F(MembersTest, AMethodWinsOverAFieldAndAnInitAccessorIsNoSetter) {
  EXPECT_EQ(Meaning("Odd.Members", "Both"), Strings({"Members.Both()"}));
  EXPECT_EQ(Meaning("Odd.Members", "Fixed"), Strings({"Members.get_Fixed()", "-"}));
}

TEST_F(MembersTest, ABaseThatIsNotPublicIsHiddenButInheritedFrom) {
  EXPECT_EQ(PlanOf("Odd").FindType("Odd.Secret"), kAbsent);
  EXPECT_EQ(Meaning("Odd.Heir", "Inherited"), Strings({"Secret.Inherited()"}));
}

TEST_F(MembersTest, AForwarderLeadsToTheDefinition) {
  const Plan& plan = PlanOf("Odd");
  const fb::Type& type = plan.type(plan.FindType("Core.Point"));
  EXPECT_TRUE(Has(type, fb::TypeFlags::Forwarded));
  const fb::TypeRef& self = plan.type_ref(type.self());
  EXPECT_EQ(plan.assembly_name(self.assembly()), "Core");
  EXPECT_EQ(self.index(), PlanOf("Core").FindType("Core.Point"));
}

TEST_F(MembersTest, CyclesAreCutAndReported) {
  EXPECT_EQ(Names("Odd.Circle"), Strings({"Own"}));
  EXPECT_EQ(Lineage("Odd.Spiral`1"), Strings());
  EXPECT_EQ(Lineage("Odd.ISpiral`1"), Strings());
  EXPECT_THAT(omissions, Contains(AllOf(HasSubstr("of Odd.Circle"), HasSubstr("cycle"))));
  EXPECT_THAT(omissions, Contains(AllOf(HasSubstr("of Odd.Spiral`1"), HasSubstr("too deeply"))));
  EXPECT_THAT(omissions, Contains(HasSubstr("Odd.ISpiral`1 extends itself")));
  EXPECT_THAT(omissions, Contains(HasSubstr("Odd.Nowhere, which is forwarded without end")));
}

}  // namespace
}  // namespace zmeta
