// Whether a new overload could take calls away from an old one.
//
// The answer errs towards yes. It is no only where it is certain that no call fits both, or that
// the old overload wins every call that does.
#pragma once

#include <vector>

#include "builder/tools/implicit_sources.h"

namespace zmeta::tools::diff {

// One way in which an overload takes a call's arguments.
struct Form {
  const Parameter& ParameterAt(size_t position) const;
  Type& TypeAt(size_t position) const;
  bool TakesNilAt(size_t position) const;
  // Whether it needs no defaults and no gathering for that many.
  bool IsExactFor(int count) const;

  const Member& method;
  bool is_gathered;  // Whether the last ones are gathered into a `params` array.
};

std::vector<Form> FormsOf(const Member& method, int argument_count);

class CaptureTest {
 public:
  explicit CaptureTest(PlanFolder& folder) : folder_(folder), implicit_sources_(folder) {}

  // Both are candidates of one group in the folder, and the earlier of the two wins ties.
  bool CouldCapture(Member& added, Member& existing, bool added_is_first) const;

  // The rest is for ruling many overloads out at once.

  // The method with its signature resolved. Null if it could capture, or lose, any call.
  const Member* Comparable(Member& method) const;
  // Whether a value other than nil could fit both.
  bool CouldShareValue(Type& added, Type& existing) const;
  // For two types that are not related by inheritance, that needs one of them to be open to
  // anything, or both to take plain values, or one to be an interface and both to be open to
  // deriving.
  bool IsOpenToAnything(Type& type) const;
  bool TakesPlainValues(Type& type) const;
  static bool CanBeDerivedFrom(const Type& type);

 private:
  // What the values that fit both overloads at one position could do.
  enum class Overlap { kNone, kExistingWins, kSameType, kOnlyNil, kContested };

  bool CouldCapture(const Form& added, const Form& existing, int count, bool added_is_first) const;
  Overlap Compare(const Form& added, const Form& existing, size_t position) const;
  Overlap CompareTypes(Type& added, Type& existing) const;
  bool LeaveNumbersToWording(Type& added, Type& existing) const;
  Overlap CompareLuaValues(Type& added, Type& existing) const;
  bool ConvertsImplicitly(Type& from, Type& to) const;

  PlanFolder& folder_;
  ImplicitSources implicit_sources_;
};

}  // namespace zmeta::tools::diff
