#include "builder/metadata/signature.h"

#include <cassert>

#include "builder/metadata/input_limits.h"

namespace zmeta::metadata {
namespace {

using enum ElementType;

// Element types that stand before a type and are none themselves.
constexpr uint8_t kRequiredModifier = 0x1F;
constexpr uint8_t kOptionalModifier = 0x20;
constexpr uint8_t kSentinel = 0x41;

// A signature's first byte.
constexpr uint8_t kConventionMask = 0x0F;
constexpr uint8_t kFieldHeader = 0x06;
constexpr uint8_t kGeneric = 0x10;
constexpr uint8_t kHasThis = 0x20;
constexpr uint8_t kExplicitThis = 0x40;

ElementType ReadKind(ByteReader& reader) { return static_cast<ElementType>(reader.U8()); }

uint32_t ReadGenericNumber(ByteReader& reader) {
  const uint32_t number = reader.Compressed();
  if (number > kMaxGenericNumber)
    Fail(reader.where(), "{} generic parameters are too many", number);
  return number;
}

CallingConvention ConventionOf(uint8_t header) {
  return static_cast<CallingConvention>(header & kConventionMask);
}

void ExpectMethodHeader(ByteReader reader) {
  const uint8_t header = reader.U8();
  const CallingConvention convention = ConventionOf(header);
  if (convention > CallingConvention::kVarArg && convention != CallingConvention::kUnmanaged) {
    Fail(reader.where(), "no method's signature starts with byte {}", header);
  }
}

}  // namespace

SigCursor::SigCursor(const Tables& tables, const ByteReader& blob)
    : ByteReader(blob), tables_(&tables) {
  if (rest().size() > kMaxSignatureSize) Fail(where(), "{} bytes are too many", rest().size());
}

Token SigCursor::ReadTypeToken() {
  static constexpr ColumnSchema kEncoding = table_schema::Coded("", table_schema::kTypeDefOrRef);
  const Token token = tables_->Decode(kEncoding, Compressed(), where());
  if (!token) Fail(where(), "a type is null");
  return token;
}

uint32_t SigCursor::SkipModifiers() {
  uint32_t count = 0;
  for (; Accept(kRequiredModifier) || Accept(kOptionalModifier); ++count) ReadTypeToken();
  return count;
}

bool SigCursor::SkipSentinel() { return Accept(kSentinel); }

void SigCursor::SkipType(int depth) {
  if (depth >= kMaxSignatureDepth)
    Fail(where(), "types nest more than {} deep", kMaxSignatureDepth);
  SkipModifiers();
  switch (const ElementType kind = ReadKind(*this)) {
    case kVoid:
    case kBoolean:
    case kChar:
    case kI1:
    case kU1:
    case kI2:
    case kU2:
    case kI4:
    case kU4:
    case kI8:
    case kU8:
    case kR4:
    case kR8:
    case kI:
    case kU:
    case kString:
    case kObject:
    case kTypedByRef:
      break;
    case kClass:
    case kValueType:
      SkipDefinition();
      break;
    case kGenericInst:
      SkipGenericInst(depth);
      break;
    case kVar:
    case kMVar:
      ReadGenericNumber(*this);
      break;
    case kPtr:
    case kByRef:
    case kSzArray:
    case kPinned:
      SkipType(depth + 1);
      break;
    case kArray:
      SkipType(depth + 1);
      SkipArrayShape();
      break;
    case kFnPtr:
      ExpectMethodHeader(*this);
      SkipMethod(depth + 1);
      break;
    default:
      Fail(where(), "unknown element type {}", static_cast<uint8_t>(kind));
  }
}

void SigCursor::SkipMethod(int depth) {
  if ((U8() & kGeneric) != 0) ReadGenericNumber(*this);
  const uint32_t count = Compressed();
  bool has_sentinel = false;
  SkipType(depth);
  for (uint32_t i = 0; i < count; ++i) {
    if (!has_sentinel) has_sentinel = SkipSentinel();
    SkipType(depth);
  }
}

void SigCursor::SkipDefinition() {
  if (ReadTypeToken().table == Table::kTypeSpec) Fail(where(), "a class is named by a TypeSpec");
}

void SigCursor::SkipGenericInst(int depth) {
  const ElementType kind = ReadKind(*this);
  if (kind != kClass && kind != kValueType) {
    Fail(where(), "element type {} cannot be generic", static_cast<uint8_t>(kind));
  }
  SkipDefinition();
  const uint32_t count = Compressed();
  if (count == 0) Fail(where(), "a generic instance has no arguments");
  for (uint32_t i = 0; i < count; ++i) SkipType(depth + 1);
}

void SigCursor::SkipArrayShape() {
  const uint32_t rank = Compressed();
  if (rank == 0 || rank > kMaxArrayRank) Fail(where(), "an array has rank {}", rank);
  for (uint32_t sizes = Compressed(); sizes > 0; --sizes) Compressed();
  for (uint32_t lower_bounds = Compressed(); lower_bounds > 0; --lower_bounds) Compressed();
}

Modifier Modifier::At(SigCursor cursor) {
  const bool is_required = cursor.U8() == kRequiredModifier;
  return {is_required, NameOf(cursor.tables(), cursor.ReadTypeToken())};
}

void Modifier::Advance(SigCursor& cursor) {
  cursor.Skip(1);
  cursor.Compressed();
}

TypeSig TypeSig::ParseField(const Tables& tables, const ByteReader& blob) {
  ByteReader type = blob;
  if (!type.Accept(kFieldHeader)) Fail(blob.where(), "not a field's signature");
  return ParseTypeSpec(tables, type);
}

TypeSig TypeSig::ParseTypeSpec(const Tables& tables, const ByteReader& blob) {
  const SigCursor start(tables, blob);
  SigCursor(start).SkipType();
  return TypeSig(start);
}

TypeSig::TypeSig(const SigCursor& start) : start_(start) {
  SigCursor cursor = start;
  modifier_count_ = cursor.SkipModifiers();
  kind_ = ReadKind(cursor);
  body_offset_ = static_cast<uint32_t>(start.rest().size() - cursor.rest().size());
}

TypeSig TypeSig::At(SigCursor cursor) {
  cursor.SkipSentinel();
  return TypeSig(cursor);
}

void TypeSig::Advance(SigCursor& cursor) {
  cursor.SkipSentinel();
  cursor.SkipType();
}

SigCursor TypeSig::body() const {
  SigCursor cursor = start_;
  cursor.Skip(body_offset_);
  return cursor;
}

bool TypeSig::HasModifier(const TypeName& name) const {
  for (const Modifier& modifier : modifiers()) {
    if (modifier.name == name) return true;
  }
  return false;
}

Token TypeSig::definition() const {
  assert(kind_ == kClass || kind_ == kValueType || kind_ == kGenericInst);
  SigCursor cursor = body();
  if (kind_ == kGenericInst) ReadKind(cursor);
  return cursor.ReadTypeToken();
}

bool TypeSig::is_value_type() const {
  assert(kind_ == kClass || kind_ == kValueType || kind_ == kGenericInst);
  SigCursor cursor = body();
  return (kind_ == kGenericInst ? ReadKind(cursor) : kind_) == kValueType;
}

SigList<TypeSig> TypeSig::arguments() const {
  assert(kind_ == kGenericInst);
  SigCursor cursor = body();
  ReadKind(cursor);
  cursor.Compressed();  // The definition.
  const uint32_t count = cursor.Compressed();
  return {cursor, count};
}

uint32_t TypeSig::number() const {
  assert(kind_ == kVar || kind_ == kMVar);
  return body().Compressed();
}

TypeSig TypeSig::element() const {
  assert(kind_ == kPtr || kind_ == kByRef || kind_ == kSzArray || kind_ == kArray ||
         kind_ == kPinned);
  return TypeSig(body());
}

uint32_t TypeSig::rank() const {
  assert(kind_ == kArray);
  SigCursor cursor = body();
  cursor.SkipType();
  return cursor.Compressed();
}

MethodSig TypeSig::method() const {
  assert(kind_ == kFnPtr);
  return MethodSig(body());
}

MethodSig MethodSig::ParseMethod(const Tables& tables, const ByteReader& blob) {
  ExpectMethodHeader(blob);
  return MethodSig(SigCursor(tables, blob));
}

MethodSig MethodSig::ParseProperty(const Tables& tables, const ByteReader& blob) {
  if (ConventionOf(ByteReader(blob).U8()) != CallingConvention::kProperty) {
    Fail(blob.where(), "not a property's signature");
  }
  return MethodSig(SigCursor(tables, blob));
}

MethodSig::MethodSig(SigCursor start) : return_type_(start) {
  start.SkipMethod();
  header_ = return_type_.U8();
  generic_parameter_count_ = (header_ & kGeneric) != 0 ? return_type_.Compressed() : 0;
  parameter_count_ = return_type_.Compressed();
}

CallingConvention MethodSig::convention() const { return ConventionOf(header_); }
bool MethodSig::has_this() const { return (header_ & kHasThis) != 0; }
bool MethodSig::has_explicit_this() const { return (header_ & kExplicitThis) != 0; }

SigList<TypeSig> MethodSig::parameters() const {
  SigCursor cursor = return_type_;
  cursor.SkipType();
  return {cursor, parameter_count_};
}

}  // namespace zmeta::metadata
