// Whether a new overload could take calls away from an old one.
//
// The answer errs towards yes. It is no only where it is certain that no call fits both, or that
// the old overload wins every call that does.
#pragma once

#include <vector>

#include "builder/tools/implicit_sources.h"

namespace zmeta::tools::diff {

class CaptureTest {
 public:
  explicit CaptureTest(PlanFolder& folder) : folder_(folder), implicit_sources_(folder) {}

  // Both are candidates of one group in the folder, and the earlier of the two wins ties.
  bool CouldCapture(Member& added, Member& existing, bool added_is_first) const;

 private:
  // What the values that fit both overloads at one position could do.
  enum class Overlap { kNone, kExistingWins, kSameType, kOnlyNil, kContested };

  // One way in which an overload takes a call's arguments.
  struct Form {
    const Parameter& ParameterAt(size_t position) const;
    Type& TypeAt(size_t position) const;

    const Member& method;
    bool is_gathered;  // Whether the last ones are gathered into a `params` array.
  };

  static std::vector<Form> FormsOf(const Member& method, int argument_count);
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
