#include "builder/planner/member_reader.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "builder/planner/assemblies/attributes.h"
#include "builder/planner/assemblies/row_spelling.h"
#include "platform/text.h"

namespace zmeta::planner {
namespace {

using fb::MemberFlags;
using fb::ParameterFlags;
using fb::TypeKind;
using metadata::ElementType;
using metadata::MethodAttributes;
using metadata::ParamAttributes;
using metadata::TypeSig;

constexpr std::string_view kConstructorName = ".ctor";

void CheckName(std::string_view name) {
  if (name.empty()) throw Unbindable("it has no name");
  if (!IsUtf8(name)) throw Unbindable("its name is not UTF-8");
}

void CheckReceiver(const Definition& type, const Member& member) {
  if (type.is_stack_only && !member.is_static()) {
    throw Unbindable("it needs an instance of the ref struct ", type.full_name);
  }
}

// Public methods that scripts have no use for, and whose absence is no loss to report.
bool IsMachinery(const Definition& type, metadata::MethodDef method) {
  const std::string_view name = method.name();
  if (name == ".cctor") return true;
  if (name == kConstructorName) return type.kind == TypeKind::Delegate;
  if (!name.starts_with("set_")) return false;
  try {
    return method.signature().return_type().HasModifier(
        {"System.Runtime.CompilerServices", "IsExternalInit"});
  } catch (const metadata::MetadataError&) {
    return false;  // Reading the method meets the same fault, and reports it.
  }
}

TypeSig WithoutByRef(const TypeSig& signature) {
  if (signature.kind() != ElementType::kByRef) return signature;
  Resolver::CheckModifiers(signature);
  return signature.element();
}

// The memory that a member takes for what came from the heaps, where other rows may share it.
size_t SizeOfSharedParts(const Member& member) {
  const auto size_of = [](const std::unique_ptr<Constant>& constant, const OptionalRule& rule) {
    size_t size = constant ? constant->bytes.size() : 0;
    if (rule) {
      for (const std::string& name : rule->members) size += sizeof(std::string) + name.size();
    }
    return size;
  };
  size_t size = member.name.size() + size_of(member.constant, member.marshal);
  for (const Parameter& parameter : member.parameters) {
    size += sizeof parameter + size_of(parameter.default_value, parameter.marshal);
  }
  return size;
}

}  // namespace

struct MemberReader::Accessor {
  std::string_view owner_name;
  std::optional<metadata::Property> property;  // Else it is an event's.
  Role role;
  Attributes owner_attributes;
};

const Declarations& MemberReader::DeclarationsOf(const Definition& type) {
  const auto [place, is_new] = declarations_.try_emplace(&type);
  if (is_new) place->second = type.assembly->Reading([&] { return Read(type); });
  return place->second;
}

std::vector<GenericParameter> MemberReader::GenericParametersOf(const Definition& type) {
  return ReadGenericParameters(type.row.generic_params(), {type});
}

MemberReader::Accessors MemberReader::AccessorsOf(const Definition& type) {
  using Semantics = metadata::MethodSemanticsAttributes;
  Accessors accessors;
  for (const metadata::Property property : type.row.properties()) {
    const Attributes attributes(property.custom_attributes());
    for (const metadata::MethodSemantics link : property.accessors()) {
      if (link.semantics() != Semantics::kGetter && link.semantics() != Semantics::kSetter)
        continue;
      const Role role = link.semantics() == Semantics::kGetter ? Role::kGetter : Role::kSetter;
      accessors.emplace(link.method().row(), Accessor{property.name(), property, role, attributes});
    }
  }
  for (const metadata::Event event : type.row.events()) {
    const Attributes attributes(event.custom_attributes());
    for (const metadata::MethodSemantics link : event.accessors()) {
      accessors.emplace(link.method().row(),
                        Accessor{event.name(), std::nullopt, Role::kMethod, attributes});
    }
  }
  return accessors;
}

Declarations MemberReader::Read(const Definition& type) {
  Declarations declarations;
  Allowance& allowance = resolver_.AllowanceOf(*type.assembly);
  const auto omit = [&](Omission omission) {
    allowance.Charge(declarations.omissions.emplace_back(std::move(omission)));
  };
  const auto add = [&](auto row, uint32_t ordinal, auto read) {
    try {
      if (declarations.members.size() > MemberRef::kMaxPosition) {
        throw Unbindable("its type has too many members");
      }
      declarations.members.push_back(read());
      declarations.members.back().token = row.token();
      declarations.members.back().ordinal = ordinal;
      allowance.Charge(SizeOfSharedParts(declarations.members.back()));
    } catch (const Unbindable& cause) {
      omit({DescribeMember(type, row.token()), cause.what()});
    } catch (const metadata::MetadataError& damage) {
      omit({Concat(type.full_name, ".", row.name()),
            Concat("it cannot be read (", damage.what(), ")")});
    }
  };

  const auto fields = type.row.fields();
  const auto methods = type.row.methods();
  const auto is_public = [](auto row) { return row.is_public(); };
  declarations.members.reserve(std::count_if(fields.begin(), fields.end(), is_public) +
                               std::count_if(methods.begin(), methods.end(), is_public));

  for (uint32_t ordinal = 0; ordinal < fields.size(); ++ordinal) {
    const metadata::Field field = fields[ordinal];
    if (!field.is_public() || (type.kind == TypeKind::Enum && !field.is_static())) continue;
    if (IsWanted(type, field.name(), {}))
      add(field, ordinal, [&] { return ReadField(type, field); });
  }

  const Accessors accessors = AccessorsOf(type);
  for (uint32_t ordinal = 0; ordinal < methods.size(); ++ordinal) {
    const metadata::MethodDef method = methods[ordinal];
    if (!method.is_public() || IsMachinery(type, method)) continue;
    const auto found = accessors.find(method.row());
    const Accessor* accessor = found == accessors.end() ? nullptr : &found->second;
    if (IsWanted(type, method.name(), accessor != nullptr ? accessor->owner_name : "")) {
      add(method, ordinal, [&] { return ReadMethod(type, method, accessor); });
    }
  }
  return declarations;
}

bool MemberReader::IsWanted(const Definition& type, std::string_view name,
                            std::string_view owner_name) {
  const Exposure exposure = selection_.ExposureOf(type);
  if (exposure == Exposure::kExcluded || selection_.Excludes(type, name, owner_name)) return false;
  // A plan cannot know what derives from its types, so it keeps whatever could be inherited.
  const bool is_heritable = !type.is_sealed() && name != kConstructorName;
  return exposure == Exposure::kWhole || is_heritable ||
         (exposure == Exposure::kPartial && selection_.Includes(type, name, owner_name));
}

Member MemberReader::ReadField(const Definition& type, metadata::Field field) {
  using metadata::FieldAttributes;
  const Attributes attributes(field.custom_attributes());
  Member member;
  member.name = field.name();
  member.is_blacklisted = attributes.black_list.has_value();
  member.flags.Set(MemberFlags::Static, field.is_static());
  member.flags.Set(MemberFlags::ReadOnly, (field.flags() & FieldAttributes::kInitOnly) != 0);
  member.flags.Set(MemberFlags::Obsolete, attributes.obsolete.has_value());
  CheckName(member.name);
  CheckReceiver(type, member);
  member.type = resolver_.Resolve(field.signature(), {type});
  if ((field.flags() & FieldAttributes::kLiteral) != 0) {
    const auto row = field.constant();
    if (!row || !field.is_static()) throw Unbindable("it is a constant without a value");
    member.constant = std::make_unique<Constant>(ReadConstant(*row));
  }
  member.marshal = annotator_.RuleOf(type, {field.token()}, attributes, *member.type);
  return member;
}

Member MemberReader::ReadMethod(const Definition& type, metadata::MethodDef method,
                                const Accessor* accessor) {
  const auto is = [flags = method.flags()](uint16_t flag) { return (flags & flag) != 0; };
  const Attributes attributes(method.custom_attributes());
  const bool is_static = method.is_static();
  const bool is_virtual = is(MethodAttributes::kVirtual);

  Member member;
  member.name = method.name();
  member.is_blacklisted = attributes.black_list.has_value();
  member.role = member.name == kConstructorName && !is_static ? Role::kConstructor : Role::kMethod;
  member.is_override = is_virtual && !is(MethodAttributes::kNewSlot);
  member.flags.Set(MemberFlags::Static, is_static);
  member.flags.Set(MemberFlags::Virtual,
                   is_virtual && !is(MethodAttributes::kFinal) && !type.is_sealed());
  member.flags.Set(MemberFlags::Abstract, is(MethodAttributes::kAbstract));
  member.flags.Set(MemberFlags::Obsolete, attributes.obsolete.has_value());
  member.flags.Set(MemberFlags::Operator, is_static && is(MethodAttributes::kSpecialName) &&
                                              member.name.starts_with("op_"));
  CheckName(member.name);
  CheckReceiver(type, member);
  if (is_static && (is_virtual || is(MethodAttributes::kAbstract))) {
    throw Unbindable("it is a static abstract or virtual member of an interface");
  }
  if (attributes.unmanaged_callers_only) throw Unbindable("it is [UnmanagedCallersOnly]");

  ReadSignature(type, method, member);
  member.flags.Set(MemberFlags::Extension,
                   attributes.extension && is_static && !member.parameters.empty());

  if (accessor != nullptr && member.role == Role::kMethod) {
    CheckName(accessor->owner_name);
    member.owner_name = accessor->owner_name;
    member.flags.Set(accessor->property ? MemberFlags::PropertyAccessor
                                        : MemberFlags::EventAccessor);
    member.flags.Set(MemberFlags::Obsolete, accessor->owner_attributes.obsolete.has_value());
    member.is_blacklisted |= accessor->owner_attributes.black_list.has_value();
    // An indexer's accessors take more than this, and stay methods.
    const size_t usual_count = accessor->role == Role::kSetter ? 1 : 0;
    if (member.parameters.size() == usual_count && member.generic_parameters.empty()) {
      member.role = accessor->role;
    }
    if (accessor->property) annotator_.ApplyPropertyRule(type, *accessor->property, member);
  }
  annotator_.ApplyFileRules(type, method, member);
  member.alias = annotator_.AliasOf(type, method, attributes, member.role);
  return member;
}

void MemberReader::ReadSignature(const Definition& type, metadata::MethodDef method,
                                 Member& member) {
  const metadata::MethodSig signature = method.signature();
  const Context context{type, signature.generic_parameter_count()};
  if (signature.convention() != metadata::CallingConvention::kDefault) {
    throw Unbindable("it takes a variable argument list");
  }
  if (signature.parameter_count() > kMaxParameters || context.method_arity > kMaxGenericArity) {
    throw Unbindable("it has more than 255 parameters");
  }
  if (signature.has_this() == member.is_static() || signature.has_explicit_this()) {
    throw Unbindable("its signature has the wrong receiver");
  }
  if (context.method_arity > 0) {
    member.generic_parameters = ReadGenericParameters(method.generic_params(), context);
    if (member.generic_parameters.size() != context.method_arity) {
      throw Unbindable("its signature has the wrong number of generic parameters");
    }
  }

  const TypeSig result = signature.return_type();
  const bool returns_by_ref = result.kind() == ElementType::kByRef;
  member.flags.Set(MemberFlags::ReturnsByRef, returns_by_ref);
  member.type = returns_by_ref ? resolver_.Resolve(WithoutByRef(result), context)
                               : resolver_.ResolveResult(result, context);
  member.parameters.reserve(signature.parameter_count());
  for (const TypeSig& declared : signature.parameters()) {
    Parameter& parameter = member.parameters.emplace_back();
    parameter.type = resolver_.Resolve(WithoutByRef(declared), context);
    parameter.flags.Set(ParameterFlags::ByRef, declared.kind() == ElementType::kByRef);
  }

  for (const metadata::Param row : method.params()) ReadParamRow(type, method, row, member);
}

void MemberReader::ReadParamRow(const Definition& type, metadata::MethodDef method,
                                metadata::Param row, Member& member) {
  if (row.sequence() > member.parameters.size()) return;
  const Attributes attributes(row.custom_attributes());
  const Site site{method.token(), row.sequence()};
  if (row.sequence() == 0) {
    member.marshal = annotator_.RuleOf(type, site, attributes, *member.type);
    return;
  }

  const auto is = [flags = row.flags()](uint16_t flag) { return (flags & flag) != 0; };
  Parameter& parameter = member.parameters[row.sequence() - 1];
  parameter.name = row.name();
  if (parameter.flags.Has(ParameterFlags::ByRef)) {
    // [In] alone is a hint for native calls, and leaves the callee free to write.
    const bool is_out = is(ParamAttributes::kOut) && !is(ParamAttributes::kIn);
    parameter.flags.Set(ParameterFlags::Out, is_out);
    parameter.flags.Set(ParameterFlags::In, !is_out && attributes.read_only);
  } else if (attributes.param_array && &parameter == &member.parameters.back()) {
    member.flags.Set(MemberFlags::Variadic, parameter.type->kind == TypeKind::Vector);
  }
  if (is(ParamAttributes::kOptional)) {
    parameter.default_value = std::make_unique<Constant>(ReadDefaultValue(row, attributes));
    parameter.flags.Set(ParameterFlags::Missing, parameter.type->kind == TypeKind::Object &&
                                                     !row.constant() &&
                                                     !parameter.default_value->has_bytes());
  }
  parameter.marshal = annotator_.RuleOf(type, site, attributes, *parameter.type);
}

std::vector<GenericParameter> MemberReader::ReadGenericParameters(
    const metadata::Rows<metadata::GenericParam>& rows, const Context& context) {
  std::vector<GenericParameter> parameters;
  for (const metadata::GenericParam row : rows) {
    GenericParameter& parameter = parameters.emplace_back();
    parameter.name = IsUtf8(row.name()) ? row.name() : "T";
    parameter.attributes = row.flags();
    for (const metadata::GenericParamConstraint constraint : row.constraints()) {
      try {
        parameter.constraints.push_back(resolver_.Resolve(constraint.constraint(), context));
      } catch (const Unbindable&) {
        if (context.method_arity > 0) throw;
      }
    }
  }
  return parameters;
}

}  // namespace zmeta::planner
