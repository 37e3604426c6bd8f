#include "builder/tools/check/doubts.h"

#include <algorithm>
#include <array>
#include <vector>

#include "builder/tools/check/flow/members.h"
#include "builder/tools/check/flow/names.h"
#include "builder/tools/check/syntax/syntax.h"
#include "platform/error.h"
#include "platform/text.h"

namespace zmeta::check {
namespace {

// The methods of Lua's strings and files, and the names that zmeta gives without any plan.
constexpr auto kBuiltInNames = std::to_array<std::string_view>({"UnderlyingSystemType",
                                                                "byte",
                                                                "close",
                                                                "find",
                                                                "flush",
                                                                "format",
                                                                "get",
                                                                "gmatch",
                                                                "gsub",
                                                                "len",
                                                                "lines",
                                                                "lower",
                                                                "match",
                                                                "read",
                                                                "rep",
                                                                "reverse",
                                                                "seek",
                                                                "set",
                                                                "setvbuf",
                                                                "sub",
                                                                "unpack",
                                                                "upper",
                                                                "write"});

// People name things after one another on purpose: `count` and `Count`, `item` and `items`,
// `GetName` and `SetName`.
bool IsDeliberate(std::string_view name, std::string_view other) {
  const bool is_accessor = name.substr(1).starts_with("et") && name.substr(1) == other.substr(1) &&
                           std::string_view("GSgs").find(name.front()) != std::string_view::npos;
  return is_accessor || FoldCase(name) == FoldCase(other) || Concat(name, "s") == other ||
         Concat(other, "s") == name;
}

}  // namespace

bool Doubts::IsScriptsOwn(const DoubtfulUse& use) const {
  const Mention& mention = context_.mentions.at(use.name);
  // A field that is written just once, and never read, is as likely to be a slip.
  const bool is_stored = mention.blind_writes > (use.is_write && mention.reads == 0 ? 1 : 0);
  return mention.is_key || is_stored || use.name.starts_with('_') ||
         std::ranges::count(kBuiltInNames, use.name) > 0 ||
         context_.knowledge.registered_names.contains(use.name);
}

// xLua calls an event by its own name.
bool Doubts::IsCSharpName(std::string_view name) {
  return context_.index.IsMemberName(name.substr(0, name.find_first_of("`("))) ||
         context_.index.IsMemberName(Concat("add_", name)) || context_.index.IsPartOfTypeName(name);
}

bool Doubts::IsUnfollowed(const DoubtfulUse& use) {
  const bool is_lua_table = use.owner.table != nullptr && context_.mentions.at(use.name).is_key;
  return use.owner.kind <= ValueKind::kLibrary && !is_lua_table &&
         (!IsScriptsOwn(use) || context_.index.IsMemberName(use.name));
}

// The data of a game has fields that no script defines, and many a short word is one letter away
// from some name of C#'s. So the shorter a name is, the more else must speak for a slip.
std::string_view Doubts::NearMissOf(std::string_view name) {
  constexpr size_t kLeastLength = 4;
  constexpr size_t kTellingLength = 7;
  const auto [entry, is_new] = meant_by_name_.try_emplace(name);
  if (!is_new || name.size() < kLeastLength) return entry->second;
  const Mention& own = context_.mentions.at(name);
  const bool is_single = own.reads + own.blind_writes == 1;
  int best = 1;
  if (!near_misses_) near_misses_.emplace(context_.index.MemberNames());
  for (const auto& [meant, is_swap] : near_misses_->Of(name)) {
    if (IsDeliberate(name, meant)) continue;
    const bool is_in_use = context_.mentions.contains(meant);
    const bool is_long = std::max(name.size(), meant.size()) >= kTellingLength;
    const int signs =
        (is_single ? 1 : 0) + (is_in_use ? 1 : 0) + (is_long ? 1 : 0) + (is_swap ? 1 : 0);
    if (signs > best) {
      best = signs;
      entry->second = meant;
    }
  }
  return entry->second;
}

std::optional<std::string> Doubts::JudgeStripped(const DoubtfulUse& use) {
  bool is_lacking = false;
  for (const Scope scope : {Scope::kInstance, Scope::kStatic}) {
    for (Type* type : context_.index.TypesWith(scope, use.name)) {
      // The Player has no object of a type that it lacks.
      if (type->is(fb::TypeFlags::Stripped)) continue;
      Type& closed = *context_.index.Closed(type);
      const MemberGroup* opened = context_.groups.FindOpened(closed, scope, use.name);
      const MemberGroup& group = opened ? *opened : *context_.groups.Find(closed, scope, use.name);
      std::vector<Member*> members = group.methods;
      if (!group.is_methods()) members = {use.is_write ? group.value.writer : group.value.reader};
      for (const Member* member : members) {
        if (member != nullptr && !member->is(fb::MemberFlags::Stripped)) return std::nullopt;
        is_lacking |= member != nullptr;
      }
    }
  }
  if (!is_lacking) return std::nullopt;
  return Concat(Quote(use.name), " was stripped from the Player, in every type that has it");
}

std::optional<std::string> Doubts::Judge(const DoubtfulUse& use) {
  if (IsCSharpName(use.name)) {
    // A write defines a name only if it is no member's.
    const bool may_be_lua = context_.mentions.at(use.name).is_key || use.owner.table != nullptr;
    return may_be_lua ? std::nullopt : tools::UnlessRefused([&] { return JudgeStripped(use); });
  }
  const ComputedNames& computed = context_.knowledge.computed_names;
  if (use.is_excused || IsScriptsOwn(use) || context_.mentions.at(use.name).is_text ||
      computed.methods_of_any_type) {
    return std::nullopt;
  }
  if (use.owner.has_members()) {
    if (MayHaveGained(context_, use.owner, use.name, use.is_write)) return std::nullopt;
    // The value may instead be decoded data, whose fields no script defines. Data has no methods.
    if (use.is_call || !SuggestMember(context_, use.owner, use.name).empty()) {
      return DescribeMissing(context_, use.owner, use.name);
    }
  }
  const std::string_view meant = NearMissOf(use.name);
  if (meant.empty()) return std::nullopt;
  return Concat("no script or planned type has a member ", Quote(use.name), "; did you mean ",
                Quote(meant), "?");
}

}  // namespace zmeta::check
