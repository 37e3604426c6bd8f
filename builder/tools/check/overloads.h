// Which overloads a call may reach. Only the runtime sees the real arguments, so this errs towards
// more: it never rules out the overload that the runtime would choose.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "builder/tools/check/conversions.h"

namespace zmeta::check {

// The arguments have no receiver among them.
class Overloads {
 public:
  Overloads(Context& context, const MemberGroup& group, Dialect dialect);

  // Whether any overload takes that many. With `is_open`, more may follow.
  bool Take(size_t count, bool is_open) const;
  // xLua lets a lone method without defaults be called with any number.
  bool are_lenient() const;
  // "1 argument", "0, 2 or 3 arguments", "1 or more arguments"
  std::string DescribeCounts() const;

  // Notes the use of each overload that may be reached, and returns what they agree to return.
  Values Call(std::span<Value> arguments, bool is_open) const;

 private:
  struct Candidate {
    bool Takes(size_t count, bool is_open) const;

    ScriptMember member;
    // Those that take arguments, but not a `params` array.
    std::vector<Slot> slots;
    size_t least = 0;
    size_t most = 0;
  };

  Fit Match(const Candidate& candidate, std::span<const Value> arguments, bool is_open) const;
  void Pass(const Candidate& candidate, std::span<Value> arguments) const;
  Values ResultsOf(const ScriptMember& member) const;

  Context& context_;
  const MemberGroup& group_;
  Dialect dialect_;
  std::vector<Candidate> candidates_;
};

}  // namespace zmeta::check
