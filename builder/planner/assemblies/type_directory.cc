#include "builder/planner/assemblies/type_directory.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "builder/planner/assemblies/attributes.h"
#include "platform/text.h"

namespace zmeta::planner {
namespace {

using fb::TypeKind;
using metadata::ElementType;
using metadata::Table;
using metadata::Token;
using metadata::TypeAttributes;
using metadata::TypeName;

struct CoreType {
  std::string_view name;
  TypeKind kind;
  ElementType element;  // kValueType if signatures name it as they do any other type.
};

constexpr CoreType kCoreTypes[] = {
    {"System.Void", TypeKind::Void, ElementType::kVoid},
    {"System.Boolean", TypeKind::Boolean, ElementType::kBoolean},
    {"System.Char", TypeKind::Char, ElementType::kChar},
    {"System.SByte", TypeKind::SByte, ElementType::kI1},
    {"System.Byte", TypeKind::Byte, ElementType::kU1},
    {"System.Int16", TypeKind::Int16, ElementType::kI2},
    {"System.UInt16", TypeKind::UInt16, ElementType::kU2},
    {"System.Int32", TypeKind::Int32, ElementType::kI4},
    {"System.UInt32", TypeKind::UInt32, ElementType::kU4},
    {"System.Int64", TypeKind::Int64, ElementType::kI8},
    {"System.UInt64", TypeKind::UInt64, ElementType::kU8},
    {"System.IntPtr", TypeKind::IntPtr, ElementType::kI},
    {"System.UIntPtr", TypeKind::UIntPtr, ElementType::kU},
    {"System.Single", TypeKind::Single, ElementType::kR4},
    {"System.Double", TypeKind::Double, ElementType::kR8},
    {"System.String", TypeKind::String, ElementType::kString},
    {"System.Object", TypeKind::Object, ElementType::kObject},
    {"System.Decimal", TypeKind::Decimal, ElementType::kValueType},
    {"System.Nullable`1", TypeKind::Nullable, ElementType::kValueType},
};

// Ref structs from before there was an attribute to say so.
bool IsRestricted(std::string_view full_name) {
  return full_name == "System.TypedReference" || full_name == "System.ArgIterator" ||
         full_name == "System.RuntimeArgumentHandle";
}

Token EnclosingOf(const metadata::Image& image, Token type) {
  Token outer;
  if (type.table == Table::kTypeDef) {
    if (const auto row = image.Get<metadata::TypeDef>(type).enclosing_type()) outer = row->token();
  } else if (type.table == Table::kTypeRef) {
    outer = image.Get<metadata::TypeRef>(type).resolution_scope();
  } else {
    outer = image.Get<metadata::ExportedType>(type).implementation();
  }
  return outer.table == type.table ? outer : Token{};
}

bool IsVisible(const Definition& type) {
  if (type.enclosing == nullptr) return type.row.visibility() == TypeAttributes::kPublic;
  return type.row.visibility() == TypeAttributes::kNestedPublic && IsVisible(*type.enclosing);
}

// Closures, iterators and the like. Scripts have no use for their public members, which hold the
// locals of a method, and they are better served by such a class's interfaces. An anonymous type,
// though, is nothing but its properties.
bool IsMadeByCompiler(const Definition& type) {
  const std::string_view name = type.row.name().name;
  if (name.starts_with("<>f__AnonymousType") || name.starts_with("<>__AnonType")) return false;
  return name.starts_with('<') || (type.enclosing != nullptr && IsMadeByCompiler(*type.enclosing));
}

// As in xLua, opening a type opens those that it encloses.
bool MayOpen(const Definition& type, const TypeMarks& marks) {
  return marks.may_open(type) || (type.is_enclosed() && MayOpen(*type.enclosing, marks));
}

TypeKind StorageOf(metadata::TypeDef enumeration) {
  for (const metadata::Field field : enumeration.fields()) {
    if (field.is_static()) continue;
    const TypeKind kind = KindOfPrimitive(field.signature().kind());
    if (kind >= TypeKind::Boolean && kind <= TypeKind::UIntPtr) return kind;
    break;
  }
  throw Unbindable("it is an enum whose values are not integers");
}

}  // namespace

std::string FullNameOf(const metadata::Image& image, Token type) {
  const TypeName name = image.NameOf(type);
  const std::string_view dot = name.name_space.empty() ? "" : ".";
  const Token outer = EnclosingOf(image, type);
  if (!outer) return Concat(name.name_space, dot, name.name);
  return Concat(FullNameOf(image, outer), "+", name.name_space, dot, name.name);
}

TypeKind KindOfPrimitive(ElementType type) {
  for (const CoreType& core : kCoreTypes) {
    if (core.element == type && type != ElementType::kValueType) return core.kind;
  }
  return TypeKind::Class;
}

std::string_view NameOfKind(TypeKind kind) {
  for (const CoreType& core : kCoreTypes) {
    if (core.kind == kind) return core.name;
  }
  return {};
}

bool BelongsToGame(const Assembly& assembly) {
  return assembly.name().starts_with("Assembly-CSharp") ||
         std::ranges::any_of(assembly.references(),
                             [](const Assembly::Reference& other) { return other.name == "ZLua"; });
}

TypeDirectory::TypeDirectory(const Assembly& assembly, const TypeMarks& marks, Allowance& allowance)
    : assembly_(assembly), allowance_(allowance), belongs_to_game_(BelongsToGame(assembly)) {
  assembly.Reading([&] {
    ReadDefinitions();
    ReadForwarders();
    ListPublicTypes();
    ListHiddenBases();
    ListInternalTypes(marks);
  });
}

const Definition* TypeDirectory::Find(std::string_view full_name) const {
  const auto found = by_name_.find(full_name);
  return found == by_name_.end() ? nullptr : found->second;
}

const TypeDirectory::Forwarder* TypeDirectory::FindForwarder(std::string_view full_name) const {
  const auto found = forwarders_by_name_.find(full_name);
  return found == forwarders_by_name_.end() ? nullptr : found->second;
}

void TypeDirectory::ReadDefinitions() {
  const auto rows = assembly_.image().All<metadata::TypeDef>();
  definitions_.reserve(rows.size());
  by_name_.reserve(rows.size());
  for (const metadata::TypeDef row : rows) definitions_.emplace_back(assembly_, row);
  for (Definition& definition : definitions_) {
    if (const auto outer = definition.row.enclosing_type()) {
      definition.enclosing = &At(outer->token());
    }
    definition.full_name = FullNameOf(assembly_.image(), definition.row.token());
    allowance_.Charge(definition.full_name.size());
    by_name_.emplace(definition.full_name, &definition);
  }
  const Definition* object = Find(NameOfKind(TypeKind::Object));
  is_core_library_ = object != nullptr && !object->row.extends();
}

void TypeDirectory::ReadForwarders() {
  const metadata::Image& image = assembly_.image();
  const auto rows = image.All<metadata::ExportedType>();
  forwarders_.reserve(rows.size());
  for (const metadata::ExportedType row : rows) {
    Token place = row.implementation();
    while (place.table == Table::kExportedType) {
      place = image.Get<metadata::ExportedType>(place).implementation();
    }
    std::string name = FullNameOf(image, row.token());
    allowance_.Charge(name.size());
    if (Find(name) != nullptr || FindForwarder(name) != nullptr) continue;
    const bool is_forwarded = place.table == Table::kAssemblyRef;
    forwarders_.push_back(
        {std::move(name), is_forwarded ? &assembly_.references()[place.row - 1] : nullptr});
    forwarders_by_name_.emplace(forwarders_.back().full_name, &forwarders_.back());
  }
}

void TypeDirectory::ListPublicTypes() {
  for (Definition& definition : definitions_) {
    if (!IsVisible(definition)) continue;
    try {
      List(definition);
      definition.is_public = true;
    } catch (const Unbindable& cause) {
      omissions_.push_back(Omission::OfType(definition.full_name, cause));
    }
  }
}

void TypeDirectory::ListHiddenBases() {
  // The list grows as this goes, which takes in the bases of hidden bases.
  for (size_t next = 0; next < listed_.size(); ++next) {
    Token base = listed_[next]->row.extends();
    if (base.table == Table::kTypeSpec) {
      const metadata::TypeSig instance =
          assembly_.image().Get<metadata::TypeSpec>(base).signature();
      if (instance.kind() == ElementType::kGenericInst) base = instance.definition();
    }
    if (base.table != Table::kTypeDef) continue;
    try {
      List(definitions_[base.row - 1]);
    } catch (const Unbindable&) {
      continue;  // The derived type reports that it lacks its base.
    }
  }
}

void TypeDirectory::ListInternalTypes(const TypeMarks& marks) {
  for (Definition& definition : definitions_) {
    definition.is_base_of_public = definition.is_listed() && !definition.is_public;
  }
  const size_t first_internal = listed_.size();
  for (Definition& definition : definitions_) {
    if (IsMadeByCompiler(definition)) continue;
    definition.may_open = MayOpen(definition, marks);
    if (belongs_to_game_ || definition.may_open || marks.is_marked(definition)) {
      ListInternal(definition);
    }
    if (belongs_to_game_ || !definition.may_open) continue;
    for (const metadata::Field field : definition.row.fields()) ListMentioned(field.signature());
    for (const metadata::MethodDef method : definition.row.methods()) {
      const metadata::MethodSig signature = method.signature();
      ListMentioned(signature.return_type());
      for (const metadata::TypeSig& parameter : signature.parameters()) ListMentioned(parameter);
    }
  }
  // The list grows as this goes.
  for (size_t next = first_internal; next < listed_.size(); ++next) {
    ListMentioned(listed_[next]->row.extends());
  }
}

void TypeDirectory::ListInternal(Definition& definition) {
  if (definition.is_public || definition.is_internal || IsMadeByCompiler(definition)) return;
  try {
    List(definition);
  } catch (const Unbindable&) {
    return;  // Only what is public counts as an omission.
  }
  definition.is_internal = true;
  if (definition.enclosing) ListInternal(definitions_[definition.enclosing->row.row() - 1]);
}

void TypeDirectory::ListMentioned(Token type) {
  if (!type) return;
  if (type.table == Table::kTypeDef) ListInternal(definitions_[type.row - 1]);
  if (type.table == Table::kTypeSpec) {
    ListMentioned(assembly_.image().Get<metadata::TypeSpec>(type).signature());
  }
}

void TypeDirectory::ListMentioned(const metadata::TypeSig& signature) {
  switch (signature.kind()) {
    case ElementType::kGenericInst:
      for (const metadata::TypeSig& argument : signature.arguments()) ListMentioned(argument);
      [[fallthrough]];
    case ElementType::kClass:
    case ElementType::kValueType:
      return ListMentioned(signature.definition());
    case ElementType::kSzArray:
    case ElementType::kArray:
    case ElementType::kByRef:
    case ElementType::kPtr:
      return ListMentioned(signature.element());
    default:
      return;
  }
}

void TypeDirectory::List(Definition& definition) {
  if (definition.is_listed()) return;
  if (definition.enclosing != nullptr) List(definitions_[definition.enclosing->row.row() - 1]);
  if (definition.full_name.empty()) throw Unbindable("no script could name it");
  if (!IsUtf8(definition.full_name)) throw Unbindable("its name is not UTF-8");
  if (Find(definition.full_name) != &definition) throw Unbindable("another type has its name");
  definition.arity = definition.row.generic_params().size();
  if (definition.arity > kMaxGenericArity) {
    throw Unbindable("it has more than 255 generic parameters");
  }
  definition.kind = KindOf(definition);
  definition.storage =
      definition.kind == TypeKind::Enum ? StorageOf(definition.row) : definition.kind;
  definition.is_stack_only = definition.kind == TypeKind::Struct &&
                             (Attributes(definition.row.custom_attributes()).by_ref_like ||
                              (is_core_library_ && IsRestricted(definition.full_name)));
  definition.index = static_cast<uint32_t>(listed_.size());
  listed_.push_back(&definition);
}

// Goes by the base's name, so that the kind is known even if the core library is missing.
TypeKind TypeDirectory::KindOf(const Definition& definition) const {
  if (definition.row.is_interface()) return TypeKind::Interface;
  if (is_core_library_) {
    for (const CoreType& core : kCoreTypes) {
      if (core.name == definition.full_name) return core.kind;
    }
    if (definition.full_name == "System.Enum") return TypeKind::Class;
  }
  const TypeName base = assembly_.image().NameOf(definition.row.extends());
  if (base == TypeName{"System", "Enum"}) return TypeKind::Enum;
  if (base == TypeName{"System", "ValueType"}) return TypeKind::Struct;
  if (base == TypeName{"System", "MulticastDelegate"}) return TypeKind::Delegate;
  return TypeKind::Class;
}

}  // namespace zmeta::planner
