#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "builder/metadata/constant.h"
#include "builder/metadata/flags.h"
#include "builder/metadata/row.h"
#include "builder/metadata/signature.h"

namespace zmeta::metadata {

class GenericParamConstraint : public Row<Table::kGenericParamConstraint> {
 public:
  using Row::Row;

  // A TypeDef, TypeRef or TypeSpec.
  Token constraint() const { return TokenAt("Constraint"); }
};

class GenericParam : public Row<Table::kGenericParam> {
 public:
  using Row::Row;

  uint16_t flags() const { return U16At("Flags"); }  // GenericParamAttributes
  std::string_view name() const { return StringAt("Name"); }

  Rows<GenericParamConstraint> constraints() const {
    return Children<GenericParamConstraint>("Owner");
  }
};

class TypeDef;

class Field : public Row<Table::kField> {
 public:
  using Row::Row;

  uint16_t flags() const { return U16At("Flags"); }  // FieldAttributes
  bool is_public() const {
    return (flags() & FieldAttributes::kMemberAccessMask) == FieldAttributes::kPublic;
  }
  bool is_static() const { return (flags() & FieldAttributes::kStatic) != 0; }

  std::string_view name() const { return StringAt("Name"); }
  TypeSig signature() const { return TypeSig::ParseField(tables(), BlobAt("Signature")); }
  std::optional<Constant> constant() const { return Children<Constant>("Parent").first(); }
};

class Param : public Row<Table::kParam> {
 public:
  using Row::Row;

  uint16_t flags() const { return U16At("Flags"); }  // ParamAttributes

  // 0 is the result and 1 the first parameter. Nothing holds it within the method's signature.
  uint16_t sequence() const { return U16At("Sequence"); }

  std::string_view name() const { return StringAt("Name"); }
  std::optional<Constant> constant() const { return Children<Constant>("Parent").first(); }
};

class MethodDef : public Row<Table::kMethodDef> {
 public:
  using Row::Row;

  uint16_t flags() const { return U16At("Flags"); }  // MethodAttributes
  bool is_public() const {
    return (flags() & MethodAttributes::kMemberAccessMask) == MethodAttributes::kPublic;
  }
  bool is_static() const { return (flags() & MethodAttributes::kStatic) != 0; }

  std::string_view name() const { return StringAt("Name"); }
  MethodSig signature() const { return MethodSig::ParseMethod(tables(), BlobAt("Signature")); }

  // A parameter may have no row and the result may have one, so go by Param::sequence.
  Rows<Param> params() const { return ListAt<Param>("ParamList"); }

  Rows<GenericParam> generic_params() const { return Children<GenericParam>("Owner"); }
  TypeDef declaring_type() const;
};

// Ties an accessor to its property or event.
class MethodSemantics : public Row<Table::kMethodSemantics> {
 public:
  using Row::Row;

  uint16_t semantics() const { return U16At("Semantics"); }  // MethodSemanticsAttributes
  MethodDef method() const { return {tables(), TokenAt("Method").row}; }
};

class Property : public Row<Table::kProperty> {
 public:
  using Row::Row;

  std::string_view name() const { return StringAt("Name"); }
  MethodSig signature() const { return MethodSig::ParseProperty(tables(), BlobAt("Type")); }

  Rows<MethodSemantics> accessors() const { return Children<MethodSemantics>("Association"); }
};

class Event : public Row<Table::kEvent> {
 public:
  using Row::Row;

  std::string_view name() const { return StringAt("Name"); }

  Rows<MethodSemantics> accessors() const { return Children<MethodSemantics>("Association"); }
};

class MemberRef : public Row<Table::kMemberRef> {
 public:
  using Row::Row;

  // The Class column: a TypeDef, TypeRef, TypeSpec, ModuleRef or, for a vararg call, a MethodDef.
  Token parent() const { return TokenAt("Class"); }

  std::string_view name() const { return StringAt("Name"); }
  MethodSig method_signature() const {
    return MethodSig::ParseMethod(tables(), BlobAt("Signature"));
  }
};

}  // namespace zmeta::metadata
