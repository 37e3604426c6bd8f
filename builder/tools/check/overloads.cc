#include "builder/tools/check/overloads.h"

#include <algorithm>

namespace zmeta::check {
namespace {

using fb::MemberFlags;
using fb::ParameterFlags;

bool IsOut(const fb::Parameter& parameter) {
  return Has(parameter, ParameterFlags::Out) && !Has(parameter, ParameterFlags::In);
}

bool IsWrittenBack(const fb::Parameter& parameter) {
  return Has(parameter, ParameterFlags::ByRef) &&
         (Has(parameter, ParameterFlags::Out) || !Has(parameter, ParameterFlags::In));
}

// Leaves what both agree on.
void Merge(Values& values, const Values& other) {
  values.is_open |= other.is_open || values.items.size() != other.items.size();
  values.items.resize(std::min(values.items.size(), other.items.size()));
  for (size_t i = 0; i < values.items.size(); ++i) {
    if (values[i] != other[i]) values.items[i] = {};
  }
}

}  // namespace

Overloads::Overloads(Context& context, const MemberGroup& group, Dialect dialect)
    : context_(context), group_(group), dialect_(dialect) {
  candidates_.reserve(group.members.size());
  for (const ScriptMember& member : group.members) {
    Candidate& candidate = candidates_.emplace_back(Candidate{member, {}});
    for (const fb::Parameter& parameter : member.parameters()) {
      if (member.is(MemberFlags::Variadic) && &parameter == &member.parameters().back()) break;
      if (IsOut(parameter) && dialect == Dialect::kXLua) continue;
      const Slot& slot = candidate.slots.emplace_back(
          Slot::Of(context, member, parameter.type(), parameter.marshal(), group.method_arguments));
      candidate.most += slot.width();
      if (parameter.default_value() == kAbsent && !IsOut(parameter)) {
        candidate.least = candidate.most;
      }
    }
  }
}

bool Overloads::Candidate::Takes(size_t count, bool is_open) const {
  return (is_open || count >= least) && (count <= most || member.is(MemberFlags::Variadic));
}

bool Overloads::Take(size_t count, bool is_open) const {
  return std::any_of(candidates_.begin(), candidates_.end(),
                     [&](const Candidate& candidate) { return candidate.Takes(count, is_open); });
}

bool Overloads::are_lenient() const {
  return dialect_ == Dialect::kXLua && candidates_.size() == 1 &&
         candidates_.front().least == candidates_.front().most;
}

std::string Overloads::DescribeCounts() const {
  size_t limit = 0;
  for (const Candidate& candidate : candidates_) limit = std::max(limit, candidate.most);
  const bool is_unlimited = Take(limit + 1, false);
  while (is_unlimited && limit > 0 && Take(limit - 1, false)) --limit;
  std::string text;
  for (size_t count = 0; count < limit; ++count) {
    if (Take(count, false)) text += (text.empty() ? "" : ", ") + std::to_string(count);
  }
  if (!text.empty()) text += is_unlimited ? ", " : " or ";
  text += std::to_string(limit) + (is_unlimited ? " or more" : "");
  return text + (text == "1" ? " argument" : " arguments");
}

// An exact fit has nothing that the runtime's tie-breakers count against it.
Fit Overloads::Match(const Candidate& candidate, std::span<const Value> arguments,
                     bool is_open) const {
  const ScriptMember& member = candidate.member;
  const auto parameters = member.parameters();
  const bool is_plain =
      !is_open && parameters.size() == arguments.size() && member.record->generic_arity() == 0 &&
      candidate.slots.size() == arguments.size() &&
      std::none_of(parameters.begin(), parameters.end(), [](const fb::Parameter& parameter) {
        return Has(parameter, ParameterFlags::ByRef);
      });
  Fit fit = is_plain ? Fit::kExactly : Fit::kMaybe;
  size_t next = 0;
  for (const Slot& slot : candidate.slots) {
    if (next < arguments.size()) fit = std::min(fit, FitOf(slot, arguments[next], dialect_));
    next += slot.width();
  }
  return fit;
}

void Overloads::Pass(const Candidate& candidate, std::span<Value> arguments) const {
  size_t next = 0;
  for (const Slot& slot : candidate.slots) {
    Value unknown;
    ToCSharp(context_, slot, next < arguments.size() ? arguments[next] : unknown, dialect_);
    next += slot.width();
  }
}

Values Overloads::ResultsOf(const ScriptMember& member) const {
  Values results{{}, false};
  const auto add = [&](uint32_t type_ref, uint32_t marshal) {
    const Slot slot = Slot::Of(context_, member, type_ref, marshal, group_.method_arguments);
    if (slot.type != nullptr && slot.type->kind == fb::TypeKind::Void) return;
    const Value value = FromCSharp(context_, slot, dialect_);
    results.is_open |= slot.is_unpacked();
    if (!results.is_open) results.items.push_back(value);
  };
  add(member.record->type(), member.record->marshal());
  for (const fb::Parameter& parameter : member.parameters()) {
    if (IsWrittenBack(parameter)) add(parameter.type(), parameter.marshal());
  }
  return results;
}

Values Overloads::Call(std::span<Value> arguments, bool is_open) const {
  std::vector<std::pair<Fit, const Candidate*>> reached;
  Fit best = Fit::kNever;
  for (const Candidate& candidate : candidates_) {
    if (!candidate.Takes(arguments.size(), is_open) && !are_lenient()) continue;
    reached.emplace_back(Match(candidate, arguments, is_open), &candidate);
    best = std::max(best, reached.back().first);
  }
  std::erase_if(reached, [&](const auto& entry) { return entry.first != best; });

  Values results;
  std::vector<ScriptMember> members;
  for (const auto& [fit, candidate] : reached) {
    // A function has known parameters only if one overload is certain.
    std::vector<Value> copies(arguments.begin(), arguments.end());
    Pass(*candidate, reached.size() == 1 ? arguments : std::span(copies));
    if (members.empty()) {
      results = ResultsOf(candidate->member);
    } else {
      Merge(results, ResultsOf(candidate->member));
    }
    members.push_back(candidate->member);
  }
  context_.UseOneOf(members);
  return results;
}

}  // namespace zmeta::check
