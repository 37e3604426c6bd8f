#pragma once

#include <optional>

#include "builder/metadata/attribute_arguments.h"
#include "builder/metadata/row.h"
#include "builder/metadata/type_name.h"

namespace zmeta::metadata {

class CustomAttribute : public Row<Table::kCustomAttribute> {
 public:
  using Row::Row;

  Token parent() const { return TokenAt("Parent"); }

  // The Type column: a MethodDef or a MemberRef.
  Token constructor() const { return TokenAt("Type"); }

  // The constructor's class: a TypeDef, a TypeRef or, for a generic attribute, a TypeSpec.
  Token type() const;

  // For a generic attribute, the name of its definition.
  TypeName type_name() const;

  // Without a look-up, every enum is taken to be an int32.
  AttributeArguments DecodeArguments(const EnumLookup& underlying_type = nullptr) const;

 private:
  TypeSig InstanceAt(Token type_spec) const;
};

}  // namespace zmeta::metadata
