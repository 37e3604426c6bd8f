#pragma once

#include <cstdint>
#include <iterator>

#include "builder/metadata/byte_reader.h"
#include "builder/metadata/element_type.h"
#include "builder/metadata/tables.h"
#include "builder/metadata/type_name.h"

// Signatures (II.23.2) as trees that are never built: a node is a position in the blob, and its
// children are found on demand. A caller recurses in whatever order suits it and may stop anywhere:
//
//   TypeId Intern(const TypeSig& type) {
//     switch (type.kind()) {
//       case ElementType::kClass:       return Resolve(type.definition());
//       case ElementType::kSzArray:     return ArrayOf(Intern(type.element()));
//       case ElementType::kGenericInst: for (const TypeSig& argument : type.arguments()) ...
//
// The whole blob is checked before its root is handed out, so such a recursion ends within
// kMaxSignatureDepth levels. It cannot loop through the tables either: only a modifier may name a
// TypeSpec. Nothing here allocates.

namespace zmeta::metadata {

class MethodSig;

// A position in a signature. Only the classes below need it.
class SigCursor : public ByteReader {
 public:
  SigCursor(const Tables& tables, const ByteReader& blob);

  const Tables& tables() const { return *tables_; }

  Token ReadTypeToken();
  uint32_t SkipModifiers();  // Returns their number.
  bool SkipSentinel();

  // These check all that they pass. `depth` counts the types that enclose this position.
  void SkipType(int depth = 0);
  void SkipMethod(int depth = 0);

 private:
  void SkipDefinition();
  void SkipGenericInst(int depth);
  void SkipArrayShape();

  const Tables* tables_;
};

// Consecutive types or modifiers, to be walked in order.
template <typename T>
class SigList {
 public:
  class Iterator {
   public:
    Iterator(const SigCursor& cursor, uint32_t left) : cursor_(cursor), left_(left) {}

    T operator*() const { return T::At(cursor_); }
    Iterator& operator++() {
      if (--left_ > 0) T::Advance(cursor_);
      return *this;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return left_ == 0; }

   private:
    SigCursor cursor_;
    uint32_t left_;
  };

  SigList(const SigCursor& first, uint32_t size) : first_(first), size_(size) {}

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Iterator begin() const { return {first_, size_}; }
  std::default_sentinel_t end() const { return {}; }

  // Takes linear time. The index may come from the file: one past the end is damage.
  T At(uint32_t i) const {
    if (i >= size_) Fail(first_.where(), "the list has no entry {}", i);
    Iterator entry = begin();
    for (; i > 0; --i) ++entry;
    return *entry;
  }

 private:
  SigCursor first_;
  uint32_t size_;
};

// A modreq or modopt.
struct Modifier {
  static Modifier At(SigCursor cursor);
  static void Advance(SigCursor& cursor);

  bool is_required;
  TypeName name;
};

// One type. Each accessor names the kinds that have it; using it on another is a bug.
class TypeSig {
 public:
  static TypeSig ParseField(const Tables& tables, const ByteReader& blob);
  static TypeSig ParseTypeSpec(const Tables& tables, const ByteReader& blob);

  ElementType kind() const { return kind_; }

  // Those written just before this type: `in int` is a kByRef with a modifier, around a plain kI4.
  SigList<Modifier> modifiers() const { return {start_, modifier_count_}; }
  bool HasModifier(const TypeName& name) const;

  // kClass, kValueType, kGenericInst: a TypeDef or a TypeRef.
  Token definition() const;
  bool is_value_type() const;

  // kGenericInst: at least one. Only the definition can tell whether their number is right.
  SigList<TypeSig> arguments() const;

  // kVar, kMVar. Only the type or method can tell whether it has such a parameter.
  uint32_t number() const;

  // kPtr, kByRef, kSzArray, kArray, kPinned.
  TypeSig element() const;

  // kArray. Sizes and lower bounds are no part of a run-time type, and are passed over.
  uint32_t rank() const;

  // kFnPtr.
  MethodSig method() const;

 private:
  friend class MethodSig;
  friend class SigList<TypeSig>;

  explicit TypeSig(const SigCursor& start);
  static TypeSig At(SigCursor cursor);
  static void Advance(SigCursor& cursor);

  SigCursor body() const;

  SigCursor start_;
  uint32_t modifier_count_;
  uint32_t body_offset_;  // Past the modifiers and the kind.
  ElementType kind_;
};

enum class CallingConvention : uint8_t {
  kDefault = 0,
  kC = 1,
  kStdCall = 2,
  kThisCall = 3,
  kFastCall = 4,
  kVarArg = 5,
  kProperty = 8,
  kUnmanaged = 9,  // Modifiers on the return type tell which.
};

// A method's, a function pointer's or a property's signature; the three have one shape.
class MethodSig {
 public:
  static MethodSig ParseMethod(const Tables& tables, const ByteReader& blob);
  static MethodSig ParseProperty(const Tables& tables, const ByteReader& blob);

  CallingConvention convention() const;
  bool has_this() const;
  bool has_explicit_this() const;
  uint32_t generic_parameter_count() const { return generic_parameter_count_; }

  TypeSig return_type() const { return TypeSig(return_type_); }
  uint32_t parameter_count() const { return parameter_count_; }
  SigList<TypeSig> parameters() const;

 private:
  friend class TypeSig;

  explicit MethodSig(SigCursor start);

  SigCursor return_type_;
  uint8_t header_;
  uint32_t generic_parameter_count_;
  uint32_t parameter_count_;
};

}  // namespace zmeta::metadata
