// A member's parameters and result as Lua sees them: how many values it takes, and which it
// returns.
#pragma once

#include <climits>
#include <span>
#include <string_view>

#include "schema/model/types.h"

namespace zmeta {

// Which type system scripts see. docs/lua.md and docs/xlua.md describe the two.
enum class DialectName : uint8_t { kZLua, kXLua };

// A [LuaMarshalAs] attribute, or an entry of a rule file.
struct MarshalRule {
  // One of the fields or properties that a Table or UnpackedValues rule lists.
  struct Part {
    std::string_view name;
    bool is_optional;
  };

  size_t part_count() const { return part_names.size(); }
  Part part(size_t position) const;

  fb::MarshalKind kind = fb::MarshalKind::Default;
  const fb::MarshalRule* record = nullptr;
  const Plan* plan = nullptr;
  std::span<const uint32_t> part_names{};  // Strings of that plan.
};

// The type of a parameter, result, field or element, with the rule by which it crosses to Lua.
struct MarshalledType {
  bool is_unpacked() const { return rule.kind == fb::MarshalKind::UnpackedValues; }
  // How many Lua values stand for it.
  int width() const { return is_unpacked() ? static_cast<int>(rule.part_count()) : 1; }

  Type* type = nullptr;
  MarshalRule rule{};
};

// `marshal` is that field of a Member or Parameter record in `plan`. If it is 0, the type's own
// rule applies. A place that holds exactly one Lua value cannot be unpacked, and ignores such a
// rule.
MarshalledType WithRule(Type& type, const Plan& plan, uint32_t marshal, bool holds_one_value);

// For an array's element, a Nullable's value and the like.
inline MarshalledType AsOneValue(Type& type) { return WithRule(type, type.plan(), 0, true); }

// `[In, Out] ref` has both flags, and is a `ref`.
inline bool IsOut(const fb::Parameter& parameter) {
  return Has(parameter, fb::ParameterFlags::Out) && !Has(parameter, fb::ParameterFlags::In);
}

// Whether its final value follows the method's own result: `ref` and `out`, but not `in`.
inline bool IsReturned(const fb::Parameter& parameter) {
  return Has(parameter, fb::ParameterFlags::ByRef) &&
         (Has(parameter, fb::ParameterFlags::Out) || !Has(parameter, fb::ParameterFlags::In));
}

// Under xLua, an `out` parameter has no place among the arguments.
inline bool TakesArgument(const fb::Parameter& parameter, DialectName dialect) {
  return dialect != DialectName::kXLua || !IsOut(parameter);
}

struct Parameter : MarshalledType {
  int argument_count(DialectName dialect) const {
    return TakesArgument(*record, dialect) ? width() : 0;
  }
  bool by_ref() const { return Has(*record, fb::ParameterFlags::ByRef); }
  bool is_out() const { return IsOut(*record); }
  bool is_returned() const { return IsReturned(*record); }
  bool has_default() const { return record->default_value() != kAbsent; }
  bool may_be_left_out() const { return has_default() || is_out(); }

  const fb::Parameter* record = nullptr;
};

struct Signature {
  bool has_result() const { return result.type->kind != TypeKind::Void; }
  // All but a `params` array.
  std::span<const Parameter> fixed_parameters() const {
    return parameters.first(parameters.size() - (is_variadic ? 1 : 0));
  }
  // What each value must be that is gathered into the `params` array.
  MarshalledType gathered() const { return AsOneValue(parameters.back().type->element()); }

  MarshalledType result;  // For a field, its type. For a constructor, what it makes.
  std::span<const Parameter> parameters;
  bool is_variadic = false;
};

// The fewest and the most Lua values that a method takes, apart from its receiver.
struct Arity {
  static constexpr int kUnlimited = INT_MAX;

  int least = 0;
  int most = 0;
};
Arity ArityOf(const Signature& signature, DialectName dialect);

// How a call's arguments line up with the parameters.
enum class Pairing {
  kNone,      // The count is wrong.
  kDeclared,  // They are in order, perhaps with some left out at the end.
  kGathered,  // The same, but the `params` array is made of the last ones.
  kEither,    // One value stands where the `params` array does. Only that value can tell which.
};
Pairing PairByCount(const Signature& signature, int count, DialectName dialect);

// How a delegate's parameter reaches the Lua function behind the delegate.
enum class Passing {
  kValue,
  kHandle,  // An opaque handle, which the function reads and writes through `zlua`.
  kHandleOfReference,
  kValueOfReference,
  kSpread,  // One value for each element of the `params` array.
  kNothing,
};
// xLua has no handles for by-ref parameters, and its function returns them after its result.
Passing PassingOf(const Signature& invoke, const Parameter& parameter, DialectName dialect);

}  // namespace zmeta
