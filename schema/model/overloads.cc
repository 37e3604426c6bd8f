#include "schema/model/overloads.h"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "schema/model/members.h"

namespace zmeta {
namespace {

// A candidate that the arguments fit.
struct Match {
  static constexpr size_t PlaceOf(Level level) {
    return static_cast<size_t>(Level::kLastResort) - static_cast<size_t>(level);
  }
  // Whether C# would not call it applicable.
  bool is_forced() const {
    return levels[PlaceOf(Level::kLastResort)] + levels[PlaceOf(Level::kWholeFloat)] > 0;
  }

  // How many conversions have each level, the worst level first. Lower compares as better.
  std::array<int, static_cast<size_t>(Level::kLastResort) - 1> levels{};
  // For each argument so far. Null for a receiver, and for a part of an unpacked value.
  ShortList<Type*, 16> targets;
  Member* member = nullptr;
  bool is_gathered = false;
  bool leaves_some_out = false;
  int by_ref_count = 0;
};

// The type that a value goes to, if it is one that could stand for an enum. For a table that is
// passed as an array, its first element counts.
Type* PlaceOfNumber(Ranker& ranker, const LuaValue& value, Type* target) {
  if (target == nullptr) return nullptr;
  Type* place = &Unlifted(*target);
  if (value.kind == LuaKind::kInteger || value.kind == LuaKind::kWholeFloat) return place;
  if (value.kind == LuaKind::kString && ranker.dialect() == DialectName::kXLua) return place;
  if (value.kind != LuaKind::kTable || place->kind != TypeKind::Vector) return nullptr;
  Type* element = &std::exchange(place, nullptr)->element();
  ranker.VisitElements(value, [&](const LuaValue& first) {
    place = PlaceOfNumber(ranker, first, element);
    return false;
  });
  return place;
}

bool TakesEnums(const Parameter& parameter) {
  Type* type = &Unlifted(*parameter.type);
  while (type->kind == TypeKind::Vector) type = &Unlifted(type->element());
  return IsEnum(type);
}

class Matcher {
 public:
  Matcher(Ranker& ranker, std::span<const LuaValue> arguments, bool has_receiver)
      : ranker_(ranker), arguments_(arguments), has_receiver_(has_receiver) {}

  std::optional<Match> Try(Member& candidate) const {
    Match match;
    if (has_receiver_ && !candidate.is(fb::MemberFlags::Static)) match.targets.push_back(nullptr);
    const std::span<const LuaValue> given = arguments_.subspan(match.targets.size());
    match.member = candidate.is_open() ? Infer(ranker_, candidate, given) : &candidate;
    if (match.member == nullptr) return std::nullopt;
    const Signature& signature = ranker_.types().SignatureOf(*match.member);
    Pairing pairing = PairByCount(signature, static_cast<int>(given.size()), ranker_.dialect());
    if (pairing == Pairing::kEither) {
      pairing = PairLastArgument(ranker_, signature, arguments_.back());
    }
    if (pairing == Pairing::kNone) return std::nullopt;
    has_met_enum_ |=
        std::any_of(signature.parameters.begin(), signature.parameters.end(), TakesEnums);
    match.is_gathered = pairing == Pairing::kGathered;
    for (const Parameter& parameter :
         match.is_gathered ? signature.fixed_parameters() : signature.parameters) {
      match.by_ref_count += parameter.by_ref() ? 1 : 0;
      if (parameter.argument_count(ranker_.dialect()) == 0) continue;
      if (HasTakenAll(match)) {
        match.leaves_some_out = true;
      } else if (parameter.is_out() && Next(match).kind == LuaKind::kNil) {
        match.targets.push_back(parameter.type);
      } else if (!Take(match, parameter)) {
        return std::nullopt;
      }
    }
    for (bool is_first = true; !HasTakenAll(match); is_first = false) {
      const MarshalledType element = signature.gathered();
      if (!Take(match, element) && (is_first || !TakeNumberAsText(match, element)))
        return std::nullopt;
    }
    return match;
  }

  // Whether a Try has met a method that takes that many arguments, and enums among them.
  bool has_met_enum() const { return has_met_enum_; }

  // C#'s "better function member", for two matches with the same levels.
  bool IsBetter(const Match& a, const Match& b) const {
    bool is_better_somewhere = false;
    for (size_t i = 0; i < arguments_.size(); ++i) {
      if (a.targets[i] == nullptr || b.targets[i] == nullptr) continue;
      const int order = ranker_.CompareTargets(arguments_[i], *a.targets[i], *b.targets[i]);
      if (order > 0) return false;
      is_better_somewhere |= order < 0;
    }
    return is_better_somewhere || TieBreakers(a) < TieBreakers(b);
  }

 private:
  bool HasTakenAll(const Match& match) const { return match.targets.size() == arguments_.size(); }
  const LuaValue& Next(const Match& match) const { return arguments_[match.targets.size()]; }

  bool Take(Match& match, const MarshalledType& target) const {
    if (target.is_unpacked()) return TakeUnpacked(match, target);
    const Level level = ranker_.Rank(Next(match), target);
    if (level == Level::kNone) return false;
    if (level != Level::kImplicit) ++match.levels[Match::PlaceOf(level)];
    match.targets.push_back(target.type);
    return true;
  }

  // xLua chooses by the first of the `params` values, and later numbers then become strings.
  bool TakeNumberAsText(Match& match, const MarshalledType& element) const {
    const LuaKind kind = Next(match).kind;
    if (ranker_.dialect() != DialectName::kXLua || element.type->kind != TypeKind::String ||
        kind < LuaKind::kInteger || kind > LuaKind::kFloat) {
      return false;
    }
    ++match.levels[Match::PlaceOf(Level::kLastResort)];
    match.targets.push_back(element.type);
    return true;
  }

  bool TakeUnpacked(Match& match, const MarshalledType& target) const {
    TypeSystem& types = ranker_.types();
    for (size_t i = 0; i < target.rule.part_count(); ++i) {
      const auto part = FindValue(types, Unlifted(*target.type), target.rule.part(i).name);
      if (!part || !Take(match, AsOneValue(*ValueTypeOf(types, part->any()).type))) return false;
      match.targets.back() = nullptr;
    }
    return true;
  }

  // In the order in which C# applies them. Lower is better.
  static std::tuple<bool, bool, int, bool, int, int> TieBreakers(const Match& match) {
    const Member& member = *match.member;
    const int declared = match.is_gathered ? member.record->parameter_count() : 0;
    return {!member.arguments.empty(), match.is_gathered,  -declared,
            match.leaves_some_out,     match.by_ref_count, CountFilledInParts(member)};
  }

  Ranker& ranker_;
  std::span<const LuaValue> arguments_;
  bool has_receiver_;
  mutable bool has_met_enum_ = false;
};

// The best of the matches for which `is_allowed(const Match&)` holds.
template <typename IsAllowed>
std::optional<Match> BestMatch(const Matcher& matcher, Candidates candidates,
                               IsAllowed is_allowed) {
  ShortList<Match, 12> finalists;  // A small integer fits ten kinds of number equally well.
  for (Member* candidate : candidates) {
    const std::optional<Match> match = matcher.Try(*candidate);
    if (!match || !is_allowed(*match)) continue;
    if (!finalists.empty() && match->levels > finalists.front().levels) continue;
    if (!finalists.empty() && match->levels < finalists.front().levels) finalists.clear();
    finalists.push_back(*match);
  }
  if (finalists.empty()) return std::nullopt;
  // If one finalist beats all others, it is the only unbeaten one. If several are unbeaten, C#
  // would call the choice ambiguous, and we take the earliest.
  const auto* unbeaten = std::find_if(finalists.begin(), finalists.end(), [&](const Match& match) {
    return std::none_of(finalists.begin(), finalists.end(), [&](const Match& other) {
      return &other != &match && matcher.IsBetter(other, match);
    });
  });
  return unbeaten == finalists.end() ? finalists.front() : *unbeaten;
}

// As in C#, an extension counts only if no member is applicable.
template <typename IsAllowed>
Member* ChooseAmong(const Matcher& matcher, Candidates candidates, Candidates extensions,
                    IsAllowed is_allowed) {
  const std::optional<Match> own = BestMatch(matcher, candidates, is_allowed);
  const std::optional<Match> extension = BestMatch(matcher, extensions, is_allowed);
  if (extension && (!own || (own->is_forced() && !extension->is_forced())))
    return extension->member;
  return own ? own->member : nullptr;
}

// `wordings` has one for each argument, or is empty.
bool FitsWordings(Ranker& ranker, const Match& match, std::span<const LuaValue> arguments,
                  std::span<const Wording> wordings) {
  for (size_t i = 0; i < wordings.size(); ++i) {
    if (!wordings[i].Allows(PlaceOfNumber(ranker, arguments[i], match.targets[i]))) return false;
  }
  return true;
}

// Among the overloads that fit the `wordings`. The size of a number is left aside, so that a call
// is not clear for some values only.
Contest ContestFor(Ranker& ranker, Candidates candidates, Candidates extensions,
                   std::span<const LuaValue> arguments, size_t position,
                   std::span<const Wording> wordings = {}) {
  if (arguments[position].kind == LuaKind::kObject) return {};
  ShortList<LuaValue, 16> small;
  for (LuaValue argument : arguments) {
    if (argument.kind != LuaKind::kFunction) argument.number = 0;
    small.push_back(argument);
  }
  const Matcher matcher(ranker, {small.data(), small.size()}, !extensions.empty());
  Contest contest;
  for (const Candidates list : {candidates, extensions}) {
    for (Member* candidate : list) {
      const std::optional<Match> match = matcher.Try(*candidate);
      if (!match || !FitsWordings(ranker, *match, arguments, wordings)) continue;
      contest.Add(PlaceOfNumber(ranker, small[position], match->targets[position]));
    }
  }
  return contest;
}

Wording WordingIn(Ranker& ranker, const Contest& contest, const LuaValue& argument) {
  // xLua's constants are no numbers. And beside a `float` overload, 90.0 must mean what 90.5 does.
  if (ranker.dialect() == DialectName::kXLua ||
      (argument.kind == LuaKind::kWholeFloat && contest.has_real)) {
    return {Wording::Kind::kNumber};
  }
  return ranker.WordingOf(argument, {contest.enums.data(), contest.enums.size()});
}

}  // namespace

Choice ChooseOverload(Ranker& ranker, Candidates candidates, std::span<const LuaValue> arguments,
                      Candidates extensions) {
  const Matcher matcher(ranker, arguments, !extensions.empty());
  Member* best =
      ChooseAmong(matcher, candidates, extensions, [](const Match& /*match*/) { return true; });
  if (!matcher.has_met_enum()) return {best};

  ShortList<Wording, 16> list;
  ShortList<size_t, 16> unsettled;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Contest contest = ContestFor(ranker, candidates, extensions, arguments, i);
    list.push_back(contest.is_open() ? WordingIn(ranker, contest, arguments[i]) : Wording{});
    if (!contest.IsSettledBy(list[i])) unsettled.push_back(i);
  }
  // The wording of another argument may have left this one no rival.
  const std::span<const Wording> wordings(list.data(), list.size());
  for (const size_t i : unsettled) {
    if (wordings[i].kind != Wording::Kind::kOther ||
        !ContestFor(ranker, candidates, extensions, arguments, i, wordings).IsSettledBy({})) {
      return {nullptr, i};
    }
  }
  return {ChooseAmong(matcher, candidates, extensions, [&](const Match& match) {
    return FitsWordings(ranker, match, arguments, wordings);
  })};
}

Pairing PairLastArgument(Ranker& ranker, const Signature& signature, const LuaValue& last) {
  if (ranker.Rank(last, signature.parameters.back()) != Level::kNone) return Pairing::kDeclared;
  // A table that fits neither way is taken for a faulty array, which gives the clearer error.
  const bool is_array =
      last.kind == LuaKind::kTable && ranker.Rank(last, signature.gathered()) == Level::kNone;
  return is_array ? Pairing::kDeclared : Pairing::kGathered;
}

}  // namespace zmeta
