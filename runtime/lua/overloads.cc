#include "runtime/lua/overloads.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>

#include "runtime/binding/relations.h"
#include "runtime/lua/inference.h"
#include "runtime/lua/ranking.h"

namespace zmeta::lua {
namespace {

// A candidate that the arguments fit.
struct Match {
  // How many conversions have each level, the worst level first. Lower compares as better.
  std::array<int, static_cast<size_t>(Level::kLastResort) - 1> levels{};
  std::vector<TypeBinding*> targets;  // For each argument; null for a part of an unpacked value.
  MemberBinding* member = nullptr;
  bool is_spread = false;
  bool leaves_some_out = false;
  int by_ref_count = 0;
};

class Matcher {
 public:
  Matcher(Environment& environment, lua_State* L, Arguments arguments)
      : environment_(environment), L_(L), arguments_(arguments) {}

  std::optional<Match> Try(MemberBinding& candidate) const {
    MemberBinding* member =
        candidate.is_open() ? Infer(environment_, L_, candidate, arguments_) : &candidate;
    const Pairing pairing = member ? Pair(environment_, L_, *member, arguments_) : Pairing::kNone;
    if (pairing == Pairing::kNone) return std::nullopt;

    Match match;
    match.member = member;
    match.is_spread = pairing == Pairing::kSpread;
    for (const ParameterSlot& slot : member->signature->parameters) {
      if (match.is_spread && &slot == &member->signature->parameters.back()) {
        while (Next(match) < arguments_.end()) {
          if (!Take(match, SingleSlot(slot.type->element()))) return std::nullopt;
        }
      } else if (slot.width() == 0) {
        // It takes no argument.
      } else if (Next(match) == arguments_.end()) {
        match.leaves_some_out = true;
      } else if (slot.is_out() && lua_isnil(L_, Next(match))) {
        match.targets.push_back(slot.type);
      } else if (!Take(match, slot)) {
        return std::nullopt;
      }
      match.by_ref_count += slot.by_ref() ? 1 : 0;
    }
    return match;
  }

  // C#'s better function member, for matches with the same levels.
  bool IsBetter(const Match& a, const Match& b) const {
    bool is_better_somewhere = false;
    for (int i = 0; i < arguments_.count; ++i) {
      if (a.targets[i] == nullptr || b.targets[i] == nullptr) continue;
      const int order =
          CompareTargets(environment_, L_, arguments_.first + i, *a.targets[i], *b.targets[i]);
      if (order > 0) return false;
      is_better_somewhere |= order < 0;
    }
    return is_better_somewhere || TieBreakers(a) < TieBreakers(b);
  }

 private:
  int Next(const Match& match) const {
    return arguments_.first + static_cast<int>(match.targets.size());
  }

  bool Take(Match& match, const Slot& slot) const {
    if (slot.marshal.kind == fb::MarshalKind::UnpackedValues) return TakeUnpacked(match, slot);
    const Level level = Rank(environment_, L_, Next(match), slot);
    if (level == Level::kNone) return false;
    if (level != Level::kImplicit) {
      ++match.levels[static_cast<size_t>(Level::kLastResort) - static_cast<size_t>(level)];
    }
    match.targets.push_back(slot.type);
    return true;
  }

  bool TakeUnpacked(Match& match, const Slot& slot) const {
    for (const uint32_t name : slot.marshal.members) {
      TypeBinding* type =
          FindValueType(environment_.binder, Unlifted(*slot.type), slot.marshal.plan->string(name));
      if (type == nullptr || !Take(match, SingleSlot(*type))) return false;
      match.targets.back() = nullptr;
    }
    return true;
  }

  static std::tuple<bool, bool, int, bool, int, int> TieBreakers(const Match& match) {
    const MemberBinding& member = *match.member;
    const int declared = match.is_spread ? member.record->parameter_count() : 0;
    return {!member.arguments.empty(), match.is_spread,    -declared,
            match.leaves_some_out,     match.by_ref_count, CountOpenParts(member)};
  }

  Environment& environment_;
  lua_State* L_;
  Arguments arguments_;
};

}  // namespace

Method* Overloads::Choose(lua_State* L, Arguments arguments) {
  if (arguments.count < 0) return nullptr;
  if (arguments.count > kMaxRememberedArguments) return Decide(L, arguments);
  std::array<Shape, kMaxRememberedArguments> buffer;
  const std::span<Shape> shapes(buffer.data(), arguments.count);
  uint32_t hash = 0;
  for (int i = 0; i < arguments.count; ++i) {
    shapes[i] = ShapeOf(environment_, L, arguments.first + i);
    if (!shapes[i].is_known()) return Decide(L, arguments);
    hash = (hash + static_cast<uint32_t>(shapes[i].kind)) * 0x9E3779B1U;
  }

  Decision*& chain = decisions_[hash >> 28];
  for (const Decision* decision = chain; decision != nullptr; decision = decision->next) {
    if (std::equal(shapes.begin(), shapes.end(), decision->shapes.begin(), decision->shapes.end(),
                   std::equal_to())) {
      return decision->method;
    }
  }
  Method* method = Decide(L, arguments);
  if (decision_count_ < kMaxDecisions) {
    ++decision_count_;
    chain = &environment_.arena.New<Decision>(chain, environment_.arena.Copy(shapes), method);
  }
  return method;
}

Method* Overloads::Decide(lua_State* L, Arguments arguments) const {
  const Matcher matcher(environment_, L, arguments);
  std::vector<Match> finalists;
  for (MemberBinding* candidate : candidates_) {
    std::optional<Match> match = matcher.Try(*candidate);
    if (!match || (!finalists.empty() && match->levels > finalists.front().levels)) continue;
    if (!finalists.empty() && match->levels < finalists.front().levels) finalists.clear();
    finalists.push_back(std::move(*match));
  }
  if (finalists.empty()) return nullptr;

  // One that beats all others is unbeaten, and no other then is.
  const auto unbeaten = std::find_if(finalists.begin(), finalists.end(), [&](const Match& match) {
    return std::none_of(finalists.begin(), finalists.end(), [&](const Match& other) {
      return &other != &match && matcher.IsBetter(other, match);
    });
  });
  const Match& winner = unbeaten == finalists.end() ? finalists.front() : *unbeaten;
  return &Method::Of(environment_, *winner.member);
}

void Overloads::FailAsUnmatched(lua_State* L, Arguments arguments) const {
  const MemberBinding& first = *candidates_.front();
  if (!first.is_constructor() && !first.is(fb::MemberFlags::Static)) {
    const Instance* receiver = ToInstance(L, arguments.receiver, environment_);
    const auto accepts = [&](MemberBinding* candidate) {
      Binder& binder = environment_.binder;
      return binder.IsAssignable(binder.ClassOf(*candidate->owner), receiver->klass);
    };
    if (receiver == nullptr || std::none_of(candidates_.begin(), candidates_.end(), accepts)) {
      FailWithoutReceiver(environment_, L, arguments.receiver, first);
    }
  }

  std::string text = Concat(NameOf(first), ": no overload takes (");
  for (int index = arguments.first; index < arguments.end(); ++index) {
    text += Concat(index == arguments.first ? "" : ", ", Describe(environment_, L, index));
  }
  text += "). The candidates are:";
  for (MemberBinding* candidate : candidates_) text += Concat("\n  ", SignatureKeyOf(*candidate));
  if (std::any_of(candidates_.begin(), candidates_.end(), std::mem_fn(&MemberBinding::is_open))) {
    text += "\nWhere type arguments cannot be inferred, give them with zlua.make_generic_method";
  }
  Fail(text, HintAtCall(environment_, L, first, arguments));
}

}  // namespace zmeta::lua
