#include "builder/tools/check/flow/overloads.h"

#include <algorithm>
#include <optional>

#include "builder/tools/check/flow/conversions.h"
#include "platform/error.h"
#include "schema/model/overloads.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {
namespace {

// What the model can rank for the value, if that much is known. An object of a class is not known
// well enough, since it may be nil or of a derived class.
std::optional<LuaValue> ToLuaValue(const Value& value) {
  if (value.is_plain())
    return LuaValue{static_cast<LuaKind>(value.kind), value.number,
                    value.is(ValueKind::kInteger) ? value.type : nullptr};
  const bool is_struct = value.is(ValueKind::kObject) && IsValueType(value.type->kind);
  if (!is_struct || MentionsParameter(*value.type)) return std::nullopt;
  return LuaValue{.kind = LuaKind::kObject, .type = value.type};
}

// A known integer is a numeral, or else a constant of the enum that it has for a type.
Wording WordingOfKnown(Type* enumeration) {
  return {enumeration ? Wording::Kind::kConstant : Wording::Kind::kNumber, enumeration};
}

class LiteralRanker final : public Ranker {
 public:
  using Ranker::Ranker;

  Wording WordingOf(const LuaValue& argument, TypeList /*enums*/) override {
    return WordingOfKnown(argument.type);
  }
};

// The type of the parameter that gets an argument, if each before it takes just one.
Type* TargetAt(const Member& method, size_t position) {
  const Signature& signature = *method.signature;
  const std::span<const Parameter> fixed = signature.fixed_parameters();
  if (std::ranges::any_of(fixed, &Parameter::is_unpacked)) return nullptr;
  if (position < fixed.size()) return &Unlifted(*fixed[position].type);
  return signature.is_variadic ? &Unlifted(*signature.gathered().type) : nullptr;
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
  LiteralRanker ranker(context_.types, dialect_);
  return ChooseOverload(ranker, methods_, values).member;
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

// Whichever overload the other arguments fit, it must have a rival that takes the same others.
bool Overloads::IsCertainlyUnclear(Candidates reached, std::span<const Value> arguments,
                                   size_t position) const {
  const Value& argument = arguments[position];
  const bool is_known = argument.is(ValueKind::kInteger);
  const bool may_be_number = argument.is(ValueKind::kUnknown) && dialect_ == DialectName::kZLua;
  if (!is_known && !(may_be_number && argument.unworded)) return false;
  return std::ranges::all_of(reached, [&](const Member* method) {
    Contest contest;
    for (const Member* rival : reached) {
      bool is_alike = true;
      for (size_t i = 0; i < arguments.size(); ++i) {
        is_alike &= i == position || TargetAt(*rival, i) == TargetAt(*method, i);
      }
      if (is_alike) contest.Add(TargetAt(*rival, position));
    }
    if (is_known) return !contest.IsSettledBy(WordingOfKnown(argument.type));
    // An unknown value may be a float or an object that only this overload takes.
    const Type* target = TargetAt(*method, position);
    const bool takes_integers = target != nullptr && (IsEnum(target) || IsInteger(target->kind));
    return (takes_integers || argument.is_some_integer) && !contest.IsSettledBy({}) &&
           std::ranges::none_of(contest.enums, [&](Type* enumeration) {
             return FindEnumConstant(context_.types, *enumeration, *argument.unworded) != nullptr;
           });
  });
}

Values Overloads::Call(std::span<Value> arguments, bool may_continue) const {
  const std::vector<Member*> reached = Reach(arguments, may_continue);
  for (size_t i = 0; i < arguments.size() && reached.size() > 1 && !may_continue; ++i) {
    if (!IsCertainlyUnclear(reached, arguments, i)) continue;
    std::string message = Concat(NameOf(*reached.front()), ": ", ExplainUnclear(i, dialect_));
    for (const Member* method : reached) message += Concat(" ", SignatureKeyOf(*method));
    context_.Report(message);
  }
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
