// What a type itself declares, in its own terms. The records of zmeta.fbs say what each part means.
#pragma once

#include <cstdint>
#include <forward_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "builder/metadata/members.h"
#include "builder/metadata/token.h"
#include "builder/planner/assemblies/attributes.h"
#include "builder/planner/assemblies/error.h"
#include "builder/planner/assemblies/type_pool.h"
#include "schema/format.h"

namespace zmeta::planner {

// The values of literal fields and optional parameters.
// As Constant in zmeta.fbs, but holding its bytes itself.
struct Constant {
  bool has_bytes() const { return kind > fb::TypeKind::Double; }

  fb::TypeKind kind = fb::TypeKind::Void;
  uint64_t bits = 0;
  std::string bytes;
};

Constant ReadConstant(const metadata::Constant& row);

// What an optional parameter is when it is left out.
Constant ReadDefaultValue(const metadata::Param& parameter, const Attributes& attributes);

// A set of the schema's TypeFlags, MemberFlags or ParameterFlags.
template <typename Flag>
class Flags {
 public:
  void Set(Flag flag, bool holds = true) { bits_ |= holds ? static_cast<uint16_t>(flag) : 0; }
  bool Has(Flag flag) const { return (bits_ & static_cast<uint16_t>(flag)) != 0; }
  uint16_t bits() const { return bits_; }

 private:
  uint16_t bits_ = 0;
};

struct MarshalRule {
  fb::MarshalKind kind = fb::MarshalKind::Default;
  std::vector<std::string> members;
};

// Null where there is no rule. An explicit Default is a rule: it overrides that of the type.
using OptionalRule = std::shared_ptr<const MarshalRule>;

struct Parameter {
  std::string_view name;
  const Type* type = nullptr;
  Flags<fb::ParameterFlags> flags;
  std::unique_ptr<Constant> default_value;
  OptionalRule marshal;
};

struct GenericParameter {
  std::string_view name;
  TypeList constraints;
  uint32_t attributes = 0;
};

// How scripts reach a member.
enum class Role : uint8_t { kField, kGetter, kSetter, kMethod, kConstructor };

// Who may use a member in C#. Protected includes `protected internal`, and internal includes
// `private protected`.
enum class Access : uint8_t { kPublic, kProtected, kInternal, kPrivate };

// The weaver gives a type such a method for each one of its base that a hot fix may call. The name
// ends with a space and the name of that method.
inline constexpr std::string_view kBaseCallPrefix = "<>base ";

// "Clear" for "System.Collections.IList.Clear", which is how C# names an explicit implementation.
// Any other name stays as it is.
inline std::string_view WithoutInterface(std::string_view name) {
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? name : name.substr(dot + 1);
}

struct Member {
  bool is_static() const { return flags.Has(fb::MemberFlags::Static); }

  std::string_view name;
  // The property or event of an accessor, or of the field that a compiler has made for it.
  std::string_view owner_name;
  std::string_view alias;
  Role role = Role::kField;
  Access access = Access::kPublic;
  bool is_override = false;
  bool is_blacklisted = false;  // It or its owner has [BlackList].
  Flags<fb::MemberFlags> flags;
  metadata::Token token;
  uint32_t ordinal = 0;
  const Type* type = nullptr;
  std::vector<Parameter> parameters;
  std::vector<GenericParameter> generic_parameters;
  std::unique_ptr<Constant> constant;
  OptionalRule marshal;
};

struct Declarations {
  // Fields, then methods, each in the assembly's order. Other plans refer to them by position.
  std::vector<Member> members;
  // The methods that an interface may lead to, be they among `members` or not: the explicit
  // implementations, and the public virtual methods if a pattern could exclude them. Each has only
  // its names, its role, its token and is_blacklisted.
  std::vector<Member> implementations;
  std::vector<Omission> omissions;
  // The aliases that are not in the assembly. They never move.
  std::forward_list<std::string> made_names;
};

}  // namespace zmeta::planner
