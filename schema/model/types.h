// Assemblies, types and members: a plan's records, with their generic arguments filled in.
// A TypeSystem makes one object for each, so they are compared by address.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/reserved_memory.h"
#include "schema/spelling.h"

namespace zmeta {

using fb::TypeKind;

struct Member;
struct Signature;
struct Type;
using TypeList = std::span<Type* const>;
using Candidates = std::span<Member* const>;

constexpr bool IsInteger(TypeKind kind) {
  return kind >= TypeKind::Char && kind <= TypeKind::UIntPtr;
}
constexpr bool IsSigned(TypeKind kind) {
  return kind == TypeKind::SByte || kind == TypeKind::Int16 || kind == TypeKind::Int32 ||
         kind == TypeKind::Int64;
}
constexpr bool IsPrimitive(TypeKind kind) {
  return kind >= TypeKind::Boolean && kind <= TypeKind::Double;
}
// Nullable and enums are value types, but not structs in this sense.
constexpr bool IsStruct(TypeKind kind) {
  return kind >= TypeKind::Boolean && kind <= TypeKind::Struct;
}
constexpr bool IsValueType(TypeKind kind) { return kind <= TypeKind::Nullable; }
constexpr bool IsArray(TypeKind kind) {
  return kind == TypeKind::Vector || kind == TypeKind::Array;
}
constexpr bool IsReference(TypeKind kind) {
  return kind >= TypeKind::String && kind <= TypeKind::Array;
}
constexpr bool IsPointer(TypeKind kind) {
  return kind == TypeKind::Pointer || kind == TypeKind::FunctionPointer;
}
constexpr bool IsGenericParameter(TypeKind kind) { return kind >= TypeKind::TypeParameter; }

class Assembly {
 public:
  // Reserves address space for every type in the plan, so that binding one allocates nothing.
  explicit Assembly(const Plan& plan);

  const Plan& plan() const { return plan_; }
  std::string_view name() const { return plan_.assembly_name(); }

 private:
  friend class TypeSystem;

  const Plan& plan_;
  // It holds a pointer for each type, and after those the Types themselves. They are packed in
  // order of first use, so that few pages are touched.
  ReservedMemory memory_;
  Type** types_;
  Type* unused_;
  std::vector<Assembly*> dependencies_;  // As the plan's `assemblies`; null until needed.
};

struct Type {
  const Plan& plan() const { return assembly->plan(); }
  bool is(fb::TypeFlags flag) const { return Has(*record, flag); }
  // A generic definition has no instances and no usable members.
  bool is_open() const { return record->generic_parameters().count() > 0 && arguments.empty(); }
  // Which of the `wanted` bits of schema/traits.h it has.
  uint32_t traits(uint32_t wanted) const { return plan().traits(*record, wanted); }
  bool is_static_class() const { return is(fb::TypeFlags::Abstract) && is(fb::TypeFlags::Sealed); }
  bool is_bytes() const { return kind == TypeKind::Vector && element().kind == TypeKind::Byte; }
  // Of an array, a pointer or a Nullable.
  Type& element() const {
    if (arguments.empty()) plan().file().FailAsInvalid("a type lacks its element type");
    return *arguments.front();
  }
  // The full name of the definition, without generic arguments.
  std::string_view definition_name() const { return plan().string(record->full_name()); }

  // Where its members are planned. An array uses the record of System.Array, a pointer that of
  // System.Void, and a generic parameter that of System.Object.
  Assembly* assembly = nullptr;
  const fb::Type* record = nullptr;
  uint32_t id = 0;  // For a SideTable.
  TypeKind kind = TypeKind::Void;
  uint8_t rank = 0;                      // Of an Array.
  uint8_t nesting = 0;                   // How deep its arguments go.
  bool is_opened = false;                // Only a definition is; see interiors.h.
  Type* definition = nullptr;            // Of a closed generic type.
  TypeList arguments{};                  // Generic arguments, or the one element type.
  const char* parameter_name = nullptr;  // Of a generic parameter.
};

struct Member {
  const Plan& plan() const { return owner->plan(); }
  std::string_view name() const { return plan().string(record->name()); }
  std::span<const fb::Parameter> parameters() const { return plan().parameters(*record); }
  bool is(fb::MemberFlags flag) const { return Has(*record, flag); }
  // Constructors and accessors count as methods; fields and constants do not.
  bool is_method() const { return record->kind() >= fb::MemberKind::Method; }
  bool is_constructor() const { return record->kind() == fb::MemberKind::Constructor; }
  bool is_constant() const { return record->kind() == fb::MemberKind::Constant; }
  // A generic method that still needs its type arguments.
  bool is_open() const { return record->generic_arity() > 0 && arguments.empty(); }
  // The list of just this member, which must be a TypeSystem's. Most names lead to such a list.
  Candidates alone() const { return {&self, 1}; }

  Type* owner = nullptr;  // The type that declares it.
  const fb::Member* record = nullptr;
  uint32_t id = 0;                       // For a SideTable.
  TypeList arguments{};                  // Of a closed generic method.
  const Signature* signature = nullptr;  // Null until TypeSystem::SignatureOf.
  Member* self = nullptr;
};

// The T of a Nullable<T>, and any other type itself.
inline Type& Unlifted(Type& type) {
  return type.kind == TypeKind::Nullable && !type.is_open() ? type.element() : type;
}

// Whether the type is a generic parameter, or is made of one. Only tools meet such types.
bool MentionsParameter(const Type& type);

// Whether it is the getter or setter of a property that has no parameters.
bool IsPlainAccessor(const Member& member);

// As Type.ToString() and Type.Name.
std::string NameOf(const Type& type);
std::string ShortNameOf(const Type& type);
// "Game.Shop.Buy". A property's accessor has the property's name.
std::string NameOf(const Member& member);
// The names of the owner's generic arguments, and of the method's own generic parameters.
GenericNames GenericNamesOf(const Member& member);
// Spells one of the member's TypeRefs, with its owner's generic arguments filled in.
inline std::string SpellType(const Member& member, uint32_t type_ref) {
  return SpellType(member.plan(), type_ref, GenericNamesOf(member));
}
// The name that C# gives the parameter. Only tools read this part of a plan.
std::string_view ParameterNameOf(const Member& method, size_t position);

// "Add(System.Int32)": the key by which a script picks one overload of a closed type.
std::string SignatureKeyOf(const Member& member);
// "Add(T)", or a field's name: the key that a member has in every instance of its type.
std::string DeclaredKeyOf(const Member& member);

}  // namespace zmeta
