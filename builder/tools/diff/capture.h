// Whether a new overload could take calls away from an old one.
//
// The answer errs towards yes. It follows the conversion levels in docs/lua.md only as far as it
// can prove that no call fits both, or that the old overload wins every call that does.
#pragma once

#include <cstdint>

#include "builder/tools/conversions.h"
#include "builder/tools/flat_type.h"

namespace zmeta::tools::diff {

class CaptureTest {
 public:
  explicit CaptureTest(PlanFolder& folder) : folder_(folder), conversions_(folder) {}

  // Both are candidates of one group in the folder, and the earlier of the two wins ties.
  bool CouldCapture(const FlatMember& added, const FlatMember& existing, bool added_is_first) const;

 private:
  // What the values that fit both overloads at one position could do.
  enum class Overlap { kNone, kExistingWins, kSameType, kOnlyNil, kContested };

  Overlap Compare(const FlatMember& added, const FlatMember& existing, uint32_t position,
                  bool spread_added, bool spread_existing) const;
  Overlap CompareTypes(TypeUse added, TypeUse existing) const;
  bool ConvertsImplicitly(TypeUse from, TypeUse to) const;
  bool Inherits(TypeUse type, TypeUse base) const;
  bool IsOpenToDerivation(TypeUse type) const;
  bool HasRule(const FlatMember& method) const;

  PlanFolder& folder_;
  Conversions conversions_;
};

}  // namespace zmeta::tools::diff
