#include "builder/metadata/custom_attribute.h"

#include "builder/metadata/input_limits.h"
#include "builder/metadata/members.h"
#include "builder/metadata/types.h"

namespace zmeta::metadata {
namespace {

using enum ElementType;

constexpr uint16_t kProlog = 0x0001;
constexpr uint8_t kBoxedTag = 0x51;
constexpr uint8_t kFieldTag = 0x53;
constexpr uint8_t kPropertyTag = 0x54;
constexpr uint8_t kEnumTag = 0x55;
constexpr uint8_t kNullString = 0xFF;
constexpr uint32_t kNullArray = 0xFFFFFFFF;

// How a value is stored. An array holds arrays only by way of boxes, so one flag is enough.
struct Encoding {
  ElementType scalar;  // kObject for a box, which carries an encoding of its own.
  std::optional<EnumType> enum_type = std::nullopt;
  bool is_array = false;
};

class Decoder {
 public:
  Decoder(const Tables& tables, const ByteReader& blob, const std::optional<TypeSig>& instance,
          const EnumLookup& underlying_type)
      : tables_(tables), blob_(blob), instance_(instance), underlying_type_(underlying_type) {}

  AttributeArguments Decode(const MethodSig& constructor) {
    AttributeArguments arguments;
    if (blob_.rest().empty() && constructor.parameter_count() == 0) return arguments;
    if (blob_.U16() != kProlog) Fail(blob_.where(), "wrong prolog");
    for (const TypeSig& parameter : constructor.parameters()) {
      arguments.fixed.push_back(ReadValue(EncodingOf(parameter), 0));
    }
    for (uint16_t count = blob_.U16(); count > 0; --count) {
      arguments.named.push_back(ReadNamedArgument());
    }
    return arguments;
  }

 private:
  NamedArgument ReadNamedArgument() {
    const uint8_t tag = blob_.U8();
    if (tag != kFieldTag && tag != kPropertyTag) {
      Fail(blob_.where(), "tag {} is neither a field's nor a property's", tag);
    }
    const Encoding encoding = ReadEncoding();
    const std::string_view name = ReadText();
    return {tag == kFieldTag, name, ReadValue(encoding, 0)};
  }

  // A fixed argument's encoding follows from its parameter's type.
  Encoding EncodingOf(const TypeSig& parameter) const {
    const TypeSig type = Substitute(parameter);
    if (type.kind() != kSzArray) return ScalarEncodingOf(type);
    Encoding encoding = ScalarEncodingOf(Substitute(type.element()));
    encoding.is_array = true;
    return encoding;
  }

  TypeSig Substitute(const TypeSig& type) const {
    return type.kind() == kVar && instance_ ? instance_->arguments().At(type.number()) : type;
  }

  Encoding ScalarEncodingOf(const TypeSig& type) const {
    if (type.kind() == kClass && NameOf(tables_, type.definition()) == TypeName{"System", "Type"}) {
      return {kSystemType};
    }
    // An enum that is nested in a generic class is a generic instance.
    if (type.kind() == kValueType || (type.kind() == kGenericInst && type.is_value_type())) {
      return EnumEncoding({type.definition(), {}});
    }
    return {type.kind()};
  }

  // Named and boxed values are preceded by theirs.
  Encoding ReadEncoding() {
    const bool is_array = blob_.Accept(static_cast<uint8_t>(kSzArray));
    Encoding encoding = ReadScalarEncoding();
    encoding.is_array = is_array;
    return encoding;
  }

  Encoding ReadScalarEncoding() {
    if (blob_.Accept(kBoxedTag)) return {kObject};
    if (blob_.Accept(kEnumTag)) return EnumEncoding({{}, ReadText()});
    return {static_cast<ElementType>(blob_.U8())};
  }

  Encoding EnumEncoding(const EnumType& type) const {
    return {underlying_type_ ? underlying_type_(type) : kI4, type};
  }

  AttributeValue ReadValue(const Encoding& encoding, int depth) {
    if (depth >= kMaxAttributeDepth) {
      Fail(blob_.where(), "values nest more than {} deep", kMaxAttributeDepth);
    }
    if (encoding.is_array) return ReadArray({encoding.scalar, encoding.enum_type}, depth);
    if (encoding.scalar == kObject) return ReadValue(ReadEncoding(), depth + 1);

    AttributeValue value = NewValue(encoding.scalar);
    value.enum_type = encoding.enum_type;
    if (value.type == kString || value.type == kSystemType) {
      value.is_null = blob_.Accept(kNullString);
      if (!value.is_null) value.text = ReadText();
    } else {
      static_cast<Primitive&>(value) = ReadPrimitive(value.type, blob_);
    }
    return value;
  }

  // Grows with the elements that are really there: the count is not trusted with a reservation.
  AttributeValue ReadArray(const Encoding& element, int depth) {
    AttributeValue array = NewValue(kSzArray);
    const uint32_t count = blob_.U32();
    array.is_null = count == kNullArray;
    if (array.is_null) return array;
    for (uint32_t i = 0; i < count; ++i) array.elements.push_back(ReadValue(element, depth + 1));
    return array;
  }

  AttributeValue NewValue(ElementType type) {
    if (++value_count_ > kMaxAttributeValues) {
      Fail(blob_.where(), "more than {} values", kMaxAttributeValues);
    }
    AttributeValue value;
    value.type = type;
    return value;
  }

  std::string_view ReadText() { return AsText(blob_.Take(blob_.Compressed())); }

  const Tables& tables_;
  ByteReader blob_;
  const std::optional<TypeSig>& instance_;
  const EnumLookup& underlying_type_;
  size_t value_count_ = 0;
};

}  // namespace

const AttributeValue* AttributeArguments::Find(std::string_view name) const {
  for (const NamedArgument& argument : named) {
    if (argument.name == name) return &argument.value;
  }
  return nullptr;
}

AttributeArguments DecodeAttributeArguments(const Tables& tables, const ByteReader& blob,
                                            const MethodSig& constructor,
                                            const std::optional<TypeSig>& instance,
                                            const EnumLookup& underlying_type) {
  return Decoder(tables, blob, instance, underlying_type).Decode(constructor);
}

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
