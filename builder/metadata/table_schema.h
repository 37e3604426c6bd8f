#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string_view>

#include "builder/metadata/token.h"

// The columns of every table, under the specification's names (II.22). Tables lie end to end with
// no stored offsets, so even those that nobody reads must be described.

namespace zmeta::metadata {

struct ColumnSchema {
  enum Kind : uint8_t { kU16, kU32, kString, kGuid, kBlob, kIndex, kCodedIndex };

  // A coded index keeps, in this many low bits, which of `targets` it points into.
  constexpr int tag_bits() const {
    return kind == kCodedIndex ? static_cast<int>(std::bit_width(targets.size() - 1)) : 0;
  }

  constexpr std::optional<uint32_t> TagOf(Table table) const {
    for (uint32_t tag = 0; tag < targets.size(); ++tag) {
      if (targets[tag] == table) return tag;
    }
    return std::nullopt;
  }

  const char* name = nullptr;  // Null after a table's last column.
  Kind kind = kU16;
  Table target = Table::kNone;       // Of a kIndex.
  std::span<const Table> targets{};  // Of a kCodedIndex.
};

inline constexpr size_t kMaxColumns = 9;

struct TableSchema {
  const char* name;
  std::array<ColumnSchema, kMaxColumns> columns;
};

namespace table_schema {

using enum Table;

constexpr ColumnSchema U16(const char* name) { return {name, ColumnSchema::kU16}; }
constexpr ColumnSchema U32(const char* name) { return {name, ColumnSchema::kU32}; }
constexpr ColumnSchema String(const char* name) { return {name, ColumnSchema::kString}; }
constexpr ColumnSchema Guid(const char* name) { return {name, ColumnSchema::kGuid}; }
constexpr ColumnSchema Blob(const char* name) { return {name, ColumnSchema::kBlob}; }
constexpr ColumnSchema Index(const char* name, Table target) {
  return {name, ColumnSchema::kIndex, target};
}
constexpr ColumnSchema Coded(const char* name, std::span<const Table> targets) {
  return {name, ColumnSchema::kCodedIndex, kNone, targets};
}

// clang-format off
// The coded indices of II.24.2.6, in tag order.
inline constexpr Table kTypeDefOrRef[] = {kTypeDef, kTypeRef, kTypeSpec};
inline constexpr Table kHasConstant[] = {kField, kParam, kProperty};
inline constexpr Table kHasCustomAttribute[] = {kMethodDef, kField, kTypeRef, kTypeDef, kParam,
    kInterfaceImpl, kMemberRef, kModule, kDeclSecurity, kProperty, kEvent, kStandAloneSig,
    kModuleRef, kTypeSpec, kAssembly, kAssemblyRef, kFile, kExportedType, kManifestResource,
    kGenericParam, kGenericParamConstraint, kMethodSpec};
inline constexpr Table kHasFieldMarshal[] = {kField, kParam};
inline constexpr Table kHasDeclSecurity[] = {kTypeDef, kMethodDef, kAssembly};
inline constexpr Table kMemberRefParent[] = {kTypeDef, kTypeRef, kModuleRef, kMethodDef, kTypeSpec};
inline constexpr Table kHasSemantics[] = {kEvent, kProperty};
inline constexpr Table kMethodDefOrRef[] = {kMethodDef, kMemberRef};
inline constexpr Table kMemberForwarded[] = {kField, kMethodDef};
inline constexpr Table kImplementation[] = {kFile, kAssemblyRef, kExportedType};
inline constexpr Table kCustomAttributeType[] = {kNone, kNone, kMethodDef, kMemberRef, kNone};
inline constexpr Table kResolutionScope[] = {kModule, kModuleRef, kAssemblyRef, kTypeRef};
inline constexpr Table kTypeOrMethodDef[] = {kTypeDef, kMethodDef};

// In the order of `Table`.
inline constexpr std::array<TableSchema, kTableCount> kTables = {{
    {"Module", {{U16("Generation"), String("Name"), Guid("Mvid"), Guid("EncId"), Guid("EncBaseId")}}},
    {"TypeRef", {{Coded("ResolutionScope", kResolutionScope), String("TypeName"),
        String("TypeNamespace")}}},
    {"TypeDef", {{U32("Flags"), String("TypeName"), String("TypeNamespace"),
        Coded("Extends", kTypeDefOrRef), Index("FieldList", kField),
        Index("MethodList", kMethodDef)}}},
    {"FieldPtr", {{Index("Field", kField)}}},
    {"Field", {{U16("Flags"), String("Name"), Blob("Signature")}}},
    {"MethodPtr", {{Index("Method", kMethodDef)}}},
    {"MethodDef", {{U32("RVA"), U16("ImplFlags"), U16("Flags"), String("Name"), Blob("Signature"),
        Index("ParamList", kParam)}}},
    {"ParamPtr", {{Index("Param", kParam)}}},
    {"Param", {{U16("Flags"), U16("Sequence"), String("Name")}}},
    {"InterfaceImpl", {{Index("Class", kTypeDef), Coded("Interface", kTypeDefOrRef)}}},
    {"MemberRef", {{Coded("Class", kMemberRefParent), String("Name"), Blob("Signature")}}},
    {"Constant", {{U16("Type"), Coded("Parent", kHasConstant), Blob("Value")}}},
    {"CustomAttribute", {{Coded("Parent", kHasCustomAttribute), Coded("Type", kCustomAttributeType),
        Blob("Value")}}},
    {"FieldMarshal", {{Coded("Parent", kHasFieldMarshal), Blob("NativeType")}}},
    {"DeclSecurity", {{U16("Action"), Coded("Parent", kHasDeclSecurity), Blob("PermissionSet")}}},
    {"ClassLayout", {{U16("PackingSize"), U32("ClassSize"), Index("Parent", kTypeDef)}}},
    {"FieldLayout", {{U32("Offset"), Index("Field", kField)}}},
    {"StandAloneSig", {{Blob("Signature")}}},
    {"EventMap", {{Index("Parent", kTypeDef), Index("EventList", kEvent)}}},
    {"EventPtr", {{Index("Event", kEvent)}}},
    {"Event", {{U16("EventFlags"), String("Name"), Coded("EventType", kTypeDefOrRef)}}},
    {"PropertyMap", {{Index("Parent", kTypeDef), Index("PropertyList", kProperty)}}},
    {"PropertyPtr", {{Index("Property", kProperty)}}},
    {"Property", {{U16("Flags"), String("Name"), Blob("Type")}}},
    {"MethodSemantics", {{U16("Semantics"), Index("Method", kMethodDef),
        Coded("Association", kHasSemantics)}}},
    {"MethodImpl", {{Index("Class", kTypeDef), Coded("MethodBody", kMethodDefOrRef),
        Coded("MethodDeclaration", kMethodDefOrRef)}}},
    {"ModuleRef", {{String("Name")}}},
    {"TypeSpec", {{Blob("Signature")}}},
    {"ImplMap", {{U16("MappingFlags"), Coded("MemberForwarded", kMemberForwarded),
        String("ImportName"), Index("ImportScope", kModuleRef)}}},
    {"FieldRva", {{U32("RVA"), Index("Field", kField)}}},
    {"EncLog", {{U32("Token"), U32("FuncCode")}}},
    {"EncMap", {{U32("Token")}}},
    {"Assembly", {{U32("HashAlgId"), U16("MajorVersion"), U16("MinorVersion"), U16("BuildNumber"),
        U16("RevisionNumber"), U32("Flags"), Blob("PublicKey"), String("Name"), String("Culture")}}},
    {"AssemblyProcessor", {{U32("Processor")}}},
    {"AssemblyOs", {{U32("OSPlatformID"), U32("OSMajorVersion"), U32("OSMinorVersion")}}},
    {"AssemblyRef", {{U16("MajorVersion"), U16("MinorVersion"), U16("BuildNumber"),
        U16("RevisionNumber"), U32("Flags"), Blob("PublicKeyOrToken"), String("Name"),
        String("Culture"), Blob("HashValue")}}},
    {"AssemblyRefProcessor", {{U32("Processor"), Index("AssemblyRef", kAssemblyRef)}}},
    {"AssemblyRefOs", {{U32("OSPlatformID"), U32("OSMajorVersion"), U32("OSMinorVersion"),
        Index("AssemblyRef", kAssemblyRef)}}},
    {"File", {{U32("Flags"), String("Name"), Blob("HashValue")}}},
    {"ExportedType", {{U32("Flags"), U32("TypeDefId"), String("TypeName"), String("TypeNamespace"),
        Coded("Implementation", kImplementation)}}},
    {"ManifestResource", {{U32("Offset"), U32("Flags"), String("Name"),
        Coded("Implementation", kImplementation)}}},
    {"NestedClass", {{Index("NestedClass", kTypeDef), Index("EnclosingClass", kTypeDef)}}},
    {"GenericParam", {{U16("Number"), U16("Flags"), Coded("Owner", kTypeOrMethodDef),
        String("Name")}}},
    {"MethodSpec", {{Coded("Method", kMethodDefOrRef), Blob("Instantiation")}}},
    {"GenericParamConstraint", {{Index("Owner", kGenericParam), Coded("Constraint", kTypeDefOrRef)}}},
}};
// clang-format on

}  // namespace table_schema

constexpr const TableSchema& SchemaOf(Table table) {
  return table_schema::kTables[static_cast<size_t>(table)];
}

struct Column {
  constexpr const ColumnSchema& schema() const { return SchemaOf(table).columns[index]; }

  Table table;
  uint8_t index;
};

// Meant for constant expressions, where a misspelt name does not compile.
constexpr Column ColumnOf(Table table, std::string_view name) {
  for (uint8_t i = 0; i < kMaxColumns; ++i) {
    if (SchemaOf(table).columns[i].name == name) return {table, i};
  }
  std::abort();
}

}  // namespace zmeta::metadata
