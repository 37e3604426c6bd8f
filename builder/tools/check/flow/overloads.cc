#include "builder/tools/check/flow/overloads.h"

#include <algorithm>
#include <optional>

#include "builder/tools/check/flow/conversions.h"
#include "schema/model/overloads.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {
namespace {

// What the model can rank for the value, if that much is known. An object of a class is not known
// well enough, since it may be nil or of a derived class.
std::optional<LuaValue> ToLuaValue(const Value& value) {
  if (value.is_plain()) return LuaValue{static_cast<LuaKind>(value.kind), value.number};
  const bool is_struct = value.is(ValueKind::kObject) && IsValueType(value.type->kind);
  if (!is_struct || MentionsParameter(*value.type)) return std::nullopt;
  return LuaValue{.kind = LuaKind::kObject, .type = value.type};
}

// Keeps only what both lists agree on.
void Merge(Values& values, const Values& other) {
  values.may_continue |= other.may_continue || values.items.size() != other.items.size();
  values.items.resize(std::min(values.items.size(), other.items.size()));
  for (size_t i = 0; i < values.items.size(); ++i) {
    if (values[i] != other[i]) values.items[i] = {};
  }
}

}  // namespace

Overloads::Overloads(Context& context, Candidates methods, DialectName dialect)
    : context_(context), methods_(methods.begin(), methods.end()), dialect_(dialect) {
  for (Member* method : methods_) {
    closed_.push_back(&context.types.WithStandIns(*method, kUnknownType));
    context.types.SignatureOf(*closed_.back());
  }
}

bool Overloads::Takes(const Member& method, size_t count, bool may_continue) const {
  const int given = static_cast<int>(count);
  return may_continue ? given <= ArityOf(*method.signature, dialect_).most
                      : PairByCount(*method.signature, given, dialect_) != Pairing::kNone;
}

bool Overloads::AnyTakes(size_t count, bool may_continue) const {
  return std::ranges::any_of(
      closed_, [&](const Member* method) { return Takes(*method, count, may_continue); });
}

bool Overloads::are_lenient() const {
  return dialect_ == DialectName::kXLua && closed_.size() == 1 &&
         xlua_rules::IsLenient(*closed_.front());
}

std::string Overloads::DescribeCounts() const {
  size_t limit = 0;
  for (const Member* method : closed_) {
    const Arity arity = ArityOf(*method->signature, dialect_);
    limit = std::max<size_t>(limit, arity.most == Arity::kUnlimited ? arity.least : arity.most);
  }
  const bool is_unlimited = AnyTakes(limit + 1, false);
  while (is_unlimited && limit > 0 && AnyTakes(limit - 1, false)) --limit;
  std::string text;
  for (size_t count = 0; count < limit; ++count) {
    if (AnyTakes(count, false)) text += (text.empty() ? "" : ", ") + std::to_string(count);
  }
  if (!text.empty()) text += is_unlimited ? ", " : " or ";
  text += std::to_string(limit) + (is_unlimited ? " or more" : "");
  return text + (text == "1" ? " argument" : " arguments");
}

Member* Overloads::ChooseAsTheRuntimeWould(std::span<const Value> arguments) const {
  std::vector<LuaValue> values;
  for (const Value& argument : arguments) {
    const std::optional<LuaValue> value = ToLuaValue(argument);
    // A function's parameters and a table's elements can decide too, and are not followed.
    if (!value || argument.may_be_nil || value->kind == LuaKind::kFunction ||
        value->kind == LuaKind::kTable)
      return nullptr;
    values.push_back(*value);
  }
  for (const Member* method : methods_) {
    if (MentionsParameter(*method->owner) || !AreFullyKnown(method->arguments)) return nullptr;
  }
  Ranker ranker(context_.types, dialect_);
  return ChooseOverload(ranker, methods_, values);
}

bool Overloads::IsRuledOut(const Member& method, std::span<const Value> arguments) const {
  Ranker ranker(context_.types, dialect_);
  size_t next = 0;
  for (const Parameter& parameter : method.signature->fixed_parameters()) {
    const bool is_ranked = next < arguments.size() && parameter.argument_count(dialect_) == 1 &&
                           !parameter.is_unpacked() && !parameter.is_out() &&
                           !MentionsParameter(*parameter.type);
    const std::optional<LuaValue> value = is_ranked ? ToLuaValue(arguments[next]) : std::nullopt;
    const bool may_pass_nil = value && arguments[next].may_be_nil && TakesNil(*parameter.type);
    if (value && !may_pass_nil && ranker.Rank(*value, parameter) == Level::kNone) return true;
    next += parameter.argument_count(dialect_);
  }
  return false;
}

bool Overloads::AreRuledOut(std::span<const Value> arguments) const {
  return std::ranges::all_of(closed_,
                             [&](const Member* each) { return IsRuledOut(*each, arguments); });
}

std::vector<Member*> Overloads::Reach(std::span<const Value> arguments, bool may_continue) const {
  if (Member* chosen = may_continue ? nullptr : ChooseAsTheRuntimeWould(arguments)) return {chosen};
  std::vector<Member*> counted = closed_;
  std::erase_if(counted, [&](const Member* method) {
    return !Takes(*method, arguments.size(), may_continue) && !are_lenient();
  });
  std::vector<Member*> fitting = counted;
  std::erase_if(fitting, [&](const Member* method) { return IsRuledOut(*method, arguments); });
  // If none fits, the call may still be meant to fail, or a lone method may take more than ranks.
  return fitting.empty() ? counted : fitting;
}

void Overloads::Pass(const Member& method, std::span<Value> arguments) const {
  const Signature& signature = *method.signature;
  size_t next = 0;
  const auto pass = [&](const MarshalledType& target, size_t position) {
    Value unknown;
    ToCSharp(context_, target, position < arguments.size() ? arguments[position] : unknown,
             dialect_);
  };
  for (const Parameter& parameter : signature.fixed_parameters()) {
    if (parameter.argument_count(dialect_) > 0) pass(parameter, next);
    next += parameter.argument_count(dialect_);
  }
  if (!signature.is_variadic) return;
  do {
    pass(signature.gathered(), next);
  } while (++next < arguments.size());
}

Values Overloads::ResultsOf(const Member& method) const {
  Values results{{}, false};
  const auto add = [&](const MarshalledType& result) {
    results.items.insert(results.items.end(), result.width(),
                         FromCSharp(context_, result, dialect_));
  };
  if (method.signature->has_result()) add(method.signature->result);
  for (const Parameter& parameter : method.signature->parameters) {
    if (parameter.is_returned()) add(parameter);
  }
  return results;
}

Values Overloads::Call(std::span<Value> arguments, bool may_continue) const {
  const std::vector<Member*> reached = Reach(arguments, may_continue);
  Values results;
  for (const Member* method : reached) {
    // A function learns its parameters only if one overload is certain.
    std::vector<Value> copies(arguments.begin(), arguments.end());
    Pass(*method, reached.size() == 1 ? arguments : std::span(copies));
    if (method == reached.front()) {
      results = ResultsOf(*method);
    } else {
      Merge(results, ResultsOf(*method));
    }
  }
  context_.UseOneOf(reached);
  return results;
}

}  // namespace zmeta::check
