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

Access AccessOf(uint16_t flags) {
  using metadata::MemberAccess;
  switch (flags & MemberAccess::kMemberAccessMask) {
    case MemberAccess::kPublic:
      return Access::kPublic;
    case MemberAccess::kFamily:
    case MemberAccess::kFamOrAssem:
      return Access::kProtected;
    case MemberAccess::kAssembly:
    case MemberAccess::kFamAndAssem:
      return Access::kInternal;
    default:
      return Access::kPrivate;
  }
}

bool IsOnlyInXLua(const Definition& type, Access access) {
  return access != Access::kPublic || !type.is_in_both_dialects();
}

bool IsOverride(metadata::MethodDef method) {
  return (method.flags() & (MethodAttributes::kVirtual | MethodAttributes::kNewSlot)) ==
         MethodAttributes::kVirtual;
}

// Methods that scripts have no use for, and whose absence is no loss to report.
bool IsMachinery(const Definition& type, metadata::MethodDef method) {
  const std::string_view name = method.name();
  if (name == ".cctor") return true;
  if (name == kConstructorName) return type.kind == TypeKind::Delegate;
  const bool is_unspeakable = name.starts_with('<') && !name.starts_with(kBaseCallPrefix);
  if (!method.is_public() && (is_unspeakable || name == "Finalize")) return true;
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

// An accessor of the event or the automatic property for which a compiler has made the field.
const MemberReader::Accessor* MemberReader::FindOwner(metadata::Field field,
                                                      const Accessors& accessors) {
  if (field.is_public()) return nullptr;
  constexpr std::string_view kSuffix = ">k__BackingField";
  std::string_view name = field.name();
  const bool is_of_property = name.starts_with('<') && name.ends_with(kSuffix);
  if (is_of_property) name = name.substr(1, name.size() - 1 - kSuffix.size());
  for (const auto& [row, accessor] : accessors) {
    if (accessor.property.has_value() == is_of_property && accessor.owner_name == name) {
      return &accessor;
    }
  }
  return nullptr;
}

Declarations MemberReader::Read(const Definition& type) {
  Declarations declarations;
  Allowance& allowance = resolver_.AllowanceOf(*type.assembly);
  const auto add = [&](auto row, uint32_t ordinal, auto read) {
    // What is not public is planned if it can be. It neither fails a build nor is reported.
    const bool is_optional = IsOnlyInXLua(type, AccessOf(row.flags()));
    const auto omit = [&](Omission omission) {
      allowance.Charge(declarations.omissions.emplace_back(std::move(omission)));
    };
    try {
      if (declarations.members.size() > MemberRef::kMaxPosition) {
        throw Unbindable("its type has too many members");
      }
      declarations.members.push_back(read());
      declarations.members.back().token = row.token();
      declarations.members.back().ordinal = ordinal;
    } catch (const Unbindable& cause) {
      if (!is_optional) omit({DescribeMember(type, row.token()), cause.what()});
      return;
    } catch (const metadata::MetadataError& damage) {
      if (is_optional) return;
      return omit({Concat(type.full_name, ".", row.name()),
                   Concat("it cannot be read (", damage.what(), ")")});
    } catch (const BuildError&) {
      if (is_optional) return;
      throw;
    }
    allowance.Charge(SizeOfSharedParts(declarations.members.back()));
  };

  const auto fields = type.row.fields();
  const auto methods = type.row.methods();
  const auto is_public = [](auto row) { return row.is_public(); };
  declarations.members.reserve(std::count_if(fields.begin(), fields.end(), is_public) +
                               std::count_if(methods.begin(), methods.end(), is_public));

  const Accessors accessors = AccessorsOf(type);
  for (uint32_t ordinal = 0; ordinal < fields.size(); ++ordinal) {
    const metadata::Field field = fields[ordinal];
    if (!IsWithinReach(type, AccessOf(field.flags()), /*is_heritable=*/true) ||
        (type.kind == TypeKind::Enum && !field.is_static())) {
      continue;
    }
    const Accessor* owner = FindOwner(field, accessors);
    if (!field.is_public() && owner == nullptr && field.name().starts_with('<')) continue;
    if (!IsWanted(type, field.name(), owner != nullptr ? owner->owner_name : "")) continue;
    add(field, ordinal, [&] {
      Member member = ReadField(type, field, owner);
      // The event itself has the field's name.
      if (owner != nullptr && !owner->property) {
        member.alias = declarations.made_names.emplace_front(Concat("&", member.name));
      }
      return member;
    });
  }

  const bool is_of_game = resolver_.DirectoryOf(*type.assembly).belongs_to_game();
  for (uint32_t ordinal = 0; ordinal < methods.size(); ++ordinal) {
    const metadata::MethodDef method = methods[ordinal];
    const auto found = accessors.find(method.row());
    const Accessor* accessor = found == accessors.end() ? nullptr : &found->second;
    NoteImplementation(type, method, accessor, declarations);
    // Calling the method that it overrides reaches an override too. Only a game's may differ from
    // that, as by a [BlackList].
    const bool is_heritable =
        method.name() != kConstructorName && (is_of_game || !IsOverride(method));
    if (!IsWithinReach(type, AccessOf(method.flags()), is_heritable) || IsMachinery(type, method)) {
      continue;
    }
    if (IsWanted(type, method.name(), accessor != nullptr ? accessor->owner_name : "")) {
      add(method, ordinal, [&] { return ReadMethod(type, method, accessor); });
    }
  }
  return declarations;
}

void MemberReader::NoteImplementation(const Definition& type, metadata::MethodDef method,
                                      const Accessor* accessor, Declarations& declarations) {
  if ((method.flags() & MethodAttributes::kVirtual) == 0) return;
  const std::string_view name = method.name();
  const std::string_view owner_name = accessor != nullptr ? accessor->owner_name : "";
  const bool is_noted =
      method.is_public() ? selection_.has_exclusions() : WithoutInterface(name) != name;
  if (!is_noted || !IsUtf8(name) || !IsUtf8(owner_name)) return;
  Member& member = declarations.implementations.emplace_back();
  member.name = name;
  member.owner_name = owner_name;
  member.role = Role::kMethod;
  member.token = method.token();
  member.is_blacklisted = Attributes(method.custom_attributes()).black_list ||
                          (accessor != nullptr && accessor->owner_attributes.black_list);
  resolver_.AllowanceOf(*type.assembly).Charge(name.size() + owner_name.size());
}

// A plan cannot know which of its types an openable one derives from, in this assembly or another.
bool MemberReader::IsWithinReach(const Definition& type, Access access, bool is_heritable) {
  if (access == Access::kPublic || type.may_open) return true;
  if (!is_heritable || type.is_sealed()) return false;
  return access == Access::kProtected ||
         (access == Access::kInternal && resolver_.DirectoryOf(*type.assembly).belongs_to_game());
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

Member MemberReader::ReadField(const Definition& type, metadata::Field field,
                               const Accessor* owner) {
  using metadata::FieldAttributes;
  const Attributes attributes(field.custom_attributes());
  Member member;
  member.name = field.name();
  member.is_blacklisted = attributes.black_list.has_value();
  member.access = AccessOf(field.flags());
  if (owner != nullptr) {
    member.owner_name = owner->owner_name;
    member.is_blacklisted |= owner->owner_attributes.black_list.has_value();
  }
  member.flags.Set(MemberFlags::NonPublic, !field.is_public());
  member.flags.Set(MemberFlags::Static, field.is_static());
  // A hot fix of a constructor has to set the read-only fields of its object.
  member.flags.Set(MemberFlags::ReadOnly, (field.flags() & FieldAttributes::kInitOnly) != 0 &&
                                              (field.is_public() || field.is_static()));
  member.flags.Set(MemberFlags::Obsolete, attributes.obsolete.has_value());
  CheckName(member.name);
  CheckReceiver(type, member);
  member.type = resolver_.Resolve(field.signature(), {type, 0, IsOnlyInXLua(type, member.access)});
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
  member.access = AccessOf(method.flags());
  member.is_override = IsOverride(method);
  member.flags.Set(MemberFlags::NonPublic, !method.is_public());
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
  member.flags.Set(MemberFlags::Extension, attributes.extension && method.is_public() &&
                                               is_static && !member.parameters.empty());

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
  if (method.is_public()) member.alias = annotator_.AliasOf(type, method, attributes, member.role);
  return member;
}

void MemberReader::ReadSignature(const Definition& type, metadata::MethodDef method,
                                 Member& member) {
  const metadata::MethodSig signature = method.signature();
  const Context context{type, signature.generic_parameter_count(),
                        IsOnlyInXLua(type, member.access)};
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
