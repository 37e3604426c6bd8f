// Assemblies, types and members as one state knows them: a plan's record joined to the host's own.
// There is one binding for each, so they are compared by address.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "platform/reserved_memory.h"
#include "runtime/host/host.h"
#include "schema/plan.h"

namespace zmeta {

using fb::TypeKind;

inline constexpr char kCoreLibrary[] = "mscorlib";

struct TypeBinding;
using TypeList = std::span<TypeBinding* const>;

// Of a constant whose kind is primitive; see Constant in zmeta.fbs.
inline uint64_t BitsOf(const fb::Constant& constant) {
  return uint64_t{constant.high()} << 32 | constant.low();
}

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

class AssemblyBinding {
 public:
  // Reserves room for a binding of every type in the plan.
  AssemblyBinding(const Plan& plan, host::Assembly* loaded);

  const Plan& plan() const { return plan_; }
  std::string_view name() const { return plan_.assembly_name(); }
  // Null if the host has no such assembly, as with a facade.
  host::Assembly* loaded() const { return loaded_; }
  // Whether the host's MVID or the Player's stamp has shown that the plan is of the host's build.
  bool is_same_build() const { return is_same_build_; }
  // Otherwise, the constants that were found to have the host's values.
  std::unordered_set<const fb::Member*>& confirmed_constants() { return confirmed_constants_; }

 private:
  friend class Binder;

  const Plan& plan_;
  host::Assembly* loaded_;
  bool is_same_build_ = false;
  std::unordered_set<const fb::Member*> confirmed_constants_;
  // A pointer for each type, then the bindings, packed in order of first use to touch few pages.
  ReservedMemory slots_;
  TypeBinding** types_;
  TypeBinding* unused_;
  std::vector<AssemblyBinding*> dependencies_;  // As the plan's `assemblies`; null until needed.
};

struct TypeBinding {
  const Plan& plan() const { return assembly->plan(); }
  // A generic definition, which has no instances and no usable members.
  bool is_open() const { return record->generic_parameters().count() > 0 && arguments.empty(); }
  // Of an array, a pointer or a Nullable.
  TypeBinding& element() const {
    if (arguments.empty()) plan().file().FailAsInvalid("a type lacks its element type");
    return *arguments.front();
  }
  // The full name of the definition, without generic arguments.
  std::string_view definition_name() const { return plan().string(record->full_name()); }

  // Where its members are planned: for an array that is System.Array, for a pointer System.Void.
  AssemblyBinding* assembly = nullptr;
  const fb::Type* record = nullptr;
  TypeKind kind = TypeKind::Void;
  uint8_t rank = 0;     // Of an Array.
  uint8_t nesting = 0;  // How deep its arguments go.
  // Null until Binder::FindClass has found it.
  host::Class* klass = nullptr;
  TypeBinding* definition = nullptr;  // Of a closed generic type.
  TypeList arguments{};               // Generic arguments, or the one element type.
  void* companion = nullptr;          // The script side's own record.
};

struct Marshal {
  fb::MarshalKind kind = fb::MarshalKind::Default;
  const fb::MarshalRule* rule = nullptr;
  const Plan* plan = nullptr;
  std::span<const uint32_t> members{};  // Strings of that plan.
};

// A parameter, result, field or element: a type, and the nearest rule for how it crosses.
struct Slot {
  // How many Lua values stand for it.
  int width() const {
    const bool unpacked = marshal.kind == fb::MarshalKind::UnpackedValues;
    return unpacked ? static_cast<int>(marshal.members.size()) : 1;
  }

  TypeBinding* type = nullptr;
  Marshal marshal{};
};

// With the type's own rule, for a place that holds exactly one Lua value.
Slot SingleSlot(TypeBinding& type);

inline bool IsOut(const fb::Parameter& parameter) {
  return Has(parameter, fb::ParameterFlags::Out) && !Has(parameter, fb::ParameterFlags::In);
}

struct ParameterSlot : Slot {
  int width() const { return takes_argument ? Slot::width() : 0; }
  bool by_ref() const { return Has(*record, fb::ParameterFlags::ByRef); }
  bool is_out() const { return IsOut(*record); }
  bool writes_back() const {
    return by_ref() &&
           (Has(*record, fb::ParameterFlags::Out) || !Has(*record, fb::ParameterFlags::In));
  }
  bool may_be_left_out() const { return record->default_value() != kAbsent || is_out(); }

  const fb::Parameter* record = nullptr;
  bool takes_argument = true;
  mutable bool is_default_confirmed = false;  // See DefaultOf.
};

struct Signature {
  Slot result;  // A field's type; for a constructor, what it makes.
  std::span<const ParameterSlot> parameters;
};

struct MemberBinding {
  const Plan& plan() const { return owner->plan(); }
  std::string_view name() const { return plan().string(record->name()); }
  bool is(fb::MemberFlags flag) const { return Has(*record, flag); }
  bool is_constructor() const { return record->kind() == fb::MemberKind::Constructor; }
  // A generic method that still needs its type arguments.
  bool is_open() const { return record->generic_arity() > 0 && arguments.empty(); }

  TypeBinding* owner = nullptr;  // The type that declares it.
  const fb::Member* record = nullptr;
  TypeList arguments{};                  // Of a closed generic method.
  const Signature* signature = nullptr;  // Null until Binder::SignatureOf.
  void* companion = nullptr;             // The script side's own record.
};

// As Type.ToString() and Type.Name.
std::string NameOf(const TypeBinding& type);
std::string ShortNameOf(const TypeBinding& type);
// "Game.Shop.Buy". A property's accessor has the property's name.
std::string NameOf(const MemberBinding& member);
// "Buy(System.Int32)", with the owner's generic arguments filled in.
std::string SignatureKeyOf(const MemberBinding& member);

// Whether it is the getter or setter of a property that has no parameters.
bool IsPlainAccessor(const MemberBinding& member);

}  // namespace zmeta
