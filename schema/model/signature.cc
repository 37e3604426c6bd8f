#include "schema/model/signature.h"

namespace zmeta {
namespace {

MarshalRule ReadRule(const Plan& plan, uint32_t index) {
  const fb::MarshalRule& rule = plan.marshal_rule(index);
  return {rule.kind(), &rule, &plan, plan.list(rule.members())};
}

}  // namespace

MarshalRule::Part MarshalRule::part(size_t position) const {
  const std::string_view name = plan->string(part_names[position]);
  const bool is_optional = name.ends_with('?');
  return {name.substr(0, name.size() - (is_optional ? 1 : 0)), is_optional};
}

MarshalledType WithRule(Type& type, const Plan& plan, uint32_t marshal, bool holds_one_value) {
  MarshalledType marshalled{&type};
  if (marshal != 0) {
    marshalled.rule = ReadRule(plan, marshal - 1);
  } else if (NamesDefinition(type.kind) && type.record->marshal() != kAbsent) {
    marshalled.rule = ReadRule(type.plan(), type.record->marshal());
  }
  if (holds_one_value && marshalled.is_unpacked()) marshalled.rule = {};
  return marshalled;
}

Arity ArityOf(const Signature& signature, DialectName dialect) {
  Arity arity;
  for (const Parameter& parameter : signature.fixed_parameters()) {
    arity.most += parameter.argument_count(dialect);
    if (!parameter.may_be_left_out()) arity.least = arity.most;
  }
  if (signature.is_variadic) arity.most = Arity::kUnlimited;
  return arity;
}

Pairing PairByCount(const Signature& signature, int count, DialectName dialect) {
  for (const Parameter& parameter : signature.fixed_parameters()) {
    if (count == 0 && parameter.may_be_left_out()) continue;
    count -= parameter.argument_count(dialect);
    if (count < 0) return Pairing::kNone;
  }
  if (!signature.is_variadic) return count == 0 ? Pairing::kDeclared : Pairing::kNone;
  return count == 1 ? Pairing::kEither : Pairing::kGathered;
}

Passing PassingOf(const Signature& invoke, const Parameter& parameter, DialectName dialect) {
  const bool is_xlua = dialect == DialectName::kXLua;
  if (!parameter.by_ref()) {
    if (is_xlua && invoke.is_variadic && &parameter == &invoke.parameters.back()) {
      return Passing::kSpread;
    }
    const bool is_opaque = parameter.rule.kind == fb::MarshalKind::OpaqueValue;
    return is_opaque ? Passing::kHandle : Passing::kValue;
  }
  if (!is_xlua) return Passing::kHandleOfReference;
  return parameter.is_out() ? Passing::kNothing : Passing::kValueOfReference;
}

}  // namespace zmeta
