#pragma once

#include <cstdint>
#include <optional>

#include "builder/metadata/flags.h"
#include "builder/metadata/members.h"
#include "builder/metadata/row.h"
#include "builder/metadata/signature.h"
#include "builder/metadata/type_name.h"

// Each step towards an enclosing type first checks that the chain ends within kMaxNestingDepth, so
// a caller may recurse on it freely. Chains of base types and of forwarders cross assemblies, and
// are the caller's to bound.

namespace zmeta::metadata {

class InterfaceImpl : public Row<Table::kInterfaceImpl> {
 public:
  using Row::Row;

  // A TypeDef, TypeRef or TypeSpec.
  Token interface_type() const { return TokenAt("Interface"); }
};

class ClassLayout : public Row<Table::kClassLayout> {
 public:
  using Row::Row;

  uint32_t size() const { return U32At("ClassSize"); }  // 0 leaves it to the fields.
};

class TypeDef : public Row<Table::kTypeDef> {
 public:
  using Row::Row;

  uint32_t flags() const { return U32At("Flags"); }  // TypeAttributes
  uint32_t visibility() const { return flags() & TypeAttributes::kVisibilityMask; }
  bool is_interface() const { return (flags() & TypeAttributes::kInterface) != 0; }
  TypeName name() const { return NameOf(tables(), token()); }

  // A TypeDef, TypeRef or TypeSpec; null for System.Object, interfaces and <Module>.
  Token extends() const { return OptionalTokenAt("Extends"); }

  std::optional<TypeDef> enclosing_type() const;
  std::optional<ClassLayout> layout() const { return Children<ClassLayout>("Parent").first(); }
  Rows<InterfaceImpl> interfaces() const { return Children<InterfaceImpl>("Class"); }

  // In order of their numbers. A nested type repeats those of the types around it.
  Rows<GenericParam> generic_params() const { return Children<GenericParam>("Owner"); }

  Rows<Field> fields() const { return ListAt<Field>("FieldList"); }
  Rows<MethodDef> methods() const { return ListAt<MethodDef>("MethodList"); }
  Rows<Property> properties() const;
  Rows<Event> events() const;
};

class TypeRef : public Row<Table::kTypeRef> {
 public:
  using Row::Row;

  TypeName name() const { return NameOf(tables(), token()); }

  // An AssemblyRef, the enclosing TypeRef, this Module or a ModuleRef. Null sends the reader to
  // this assembly's ExportedType table.
  Token resolution_scope() const;
};

class TypeSpec : public Row<Table::kTypeSpec> {
 public:
  using Row::Row;

  TypeSig signature() const { return TypeSig::ParseTypeSpec(tables(), BlobAt("Signature")); }
};

// A type that this assembly answers for, but that is defined elsewhere.
class ExportedType : public Row<Table::kExportedType> {
 public:
  using Row::Row;

  TypeName name() const { return NameOf(tables(), token()); }

  // An AssemblyRef (a forwarder), the enclosing ExportedType, or a File (another module). The
  // row's flags cannot tell which, since compilers do not mark a nested type as forwarded.
  Token implementation() const;
};

}  // namespace zmeta::metadata
