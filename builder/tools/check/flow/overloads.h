// Which overloads a call may reach. Where all the arguments are known, that is the one which the
// runtime would choose. Otherwise it is each one that the known arguments do not rule out.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// The arguments have no receiver among them.
class Overloads {
 public:
  Overloads(Context& context, Candidates methods, DialectName dialect);

  // Whether any overload takes that many. With `may_continue`, more may follow.
  bool AnyTakes(size_t count, bool may_continue) const;
  // Whether the xLua dialect lets the method be called with any number.
  bool are_lenient() const;
  // "1 argument", "0, 2 or 3 arguments", "1 or more arguments"
  std::string DescribeCounts() const;

  bool AreRuledOut(std::span<const Value> arguments) const;
  // Null unless the arguments and the parameters are all known.
  Member* ChooseAsTheRuntimeWould(std::span<const Value> arguments) const;

  // Notes the use of each overload that may be reached, and returns what they agree to return.
  Values Call(std::span<Value> arguments, bool may_continue) const;

 private:
  bool Takes(const Member& method, size_t count, bool may_continue) const;
  std::vector<Member*> Reach(std::span<const Value> arguments, bool may_continue) const;
  bool IsRuledOut(const Member& method, std::span<const Value> arguments) const;
  // Whether the call fails because an argument could mean an enum or something else.
  bool IsCertainlyUnclear(Candidates reached, std::span<const Value> arguments,
                          size_t position) const;
  void Pass(const Member& method, std::span<Value> arguments) const;
  Values ResultsOf(const Member& method) const;

  Context& context_;
  std::vector<Member*> methods_;
  // The same, with stand-ins for the type arguments of generic methods, and resolved signatures.
  std::vector<Member*> closed_;
  DialectName dialect_;
};

}  // namespace zmeta::check
