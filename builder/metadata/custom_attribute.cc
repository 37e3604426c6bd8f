#include "builder/metadata/custom_attribute.h"

#include "builder/metadata/members.h"
#include "builder/metadata/types.h"

namespace zmeta::metadata {

Token CustomAttribute::type() const {
  Token owner = constructor();
  if (owner.table == Table::kMemberRef) owner = MemberRef(tables(), owner.row).parent();
  if (owner.table == Table::kMethodDef)
    owner = MethodDef(tables(), owner.row).declaring_type().token();
  if (owner.table == Table::kModuleRef) Fail(location(), "the constructor belongs to no type");
  return owner;
}

TypeName CustomAttribute::type_name() const {
  const Token owner = type();
  return NameOf(tables(), owner.table == Table::kTypeSpec ? InstanceAt(owner).definition() : owner);
}

AttributeArguments CustomAttribute::DecodeArguments(const EnumLookup& underlying_type) const {
  const Token method = constructor();
  const MethodSig signature = method.table == Table::kMethodDef
                                  ? MethodDef(tables(), method.row).signature()
                                  : MemberRef(tables(), method.row).method_signature();
  std::optional<TypeSig> instance;
  if (const Token owner = type(); owner.table == Table::kTypeSpec) instance = InstanceAt(owner);
  return DecodeAttributeArguments(tables(), BlobAt("Value"), signature, instance, underlying_type);
}

TypeSig CustomAttribute::InstanceAt(Token type_spec) const {
  const TypeSig instance = TypeSpec(tables(), type_spec.row).signature();
  if (instance.kind() != ElementType::kGenericInst) Fail(location(), "its type is not a class");
  return instance;
}

}  // namespace zmeta::metadata
