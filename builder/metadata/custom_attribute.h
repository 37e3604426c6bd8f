// Custom attributes, and the values of their arguments.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "builder/metadata/constant.h"
#include "builder/metadata/element_type.h"
#include "builder/metadata/row.h"
#include "builder/metadata/signature.h"
#include "builder/metadata/type_name.h"

namespace zmeta::metadata {

// An enum, named in one of two ways.
struct EnumType {
  // A TypeDef or TypeRef, where the constructor's signature gives the type.
  Token token;
  // Otherwise as Type.GetType takes it: "Game.Outer+Mode", perhaps followed by ", Assembly, ...".
  std::string_view serialized_name;
};

// Gives an enum's underlying type. The blob does not say how wide its values are.
using EnumLookup = std::function<ElementType(const EnumType&)>;

// A boxed value appears as the value in the box, and an enum as its underlying type.
struct AttributeValue : Primitive {
  // kBoolean to kR8, kString, kSystemType or kSzArray.
  ElementType type = ElementType::kString;
  std::optional<EnumType> enum_type;
  bool is_null = false;                  // Of a kString, kSystemType or kSzArray.
  std::string_view text;                 // A kString, or the name of a kSystemType. Meant as UTF-8.
  std::vector<AttributeValue> elements;  // Of a kSzArray.
};

struct NamedArgument {
  bool is_field;  // Else a property.
  std::string_view name;
  AttributeValue value;
};

struct AttributeArguments {
  // Null if no field or property of that name is set.
  const AttributeValue* Find(std::string_view name) const;

  std::vector<AttributeValue> fixed;
  std::vector<NamedArgument> named;
};

// Decodes the blob of II.23.3. `instance` is the attribute's class, if that is generic.
// CustomAttribute::DecodeArguments gathers these for a row.
AttributeArguments DecodeAttributeArguments(const Tables& tables, const ByteReader& blob,
                                            const MethodSig& constructor,
                                            const std::optional<TypeSig>& instance,
                                            const EnumLookup& underlying_type);

class CustomAttribute : public Row<Table::kCustomAttribute> {
 public:
  using Row::Row;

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
