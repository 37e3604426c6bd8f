// Finds the host's method or field for a planned member. A plan only hints at where it is: the
// name and the whole signature are compared first, so no plan can lead to the wrong one.
#pragma once

#include <string_view>

#include "runtime/binding/binder.h"

namespace zmeta {

// Both throw, naming the member and the cure, if the host lacks it.
host::Method* WireMethod(Binder& binder, const MemberBinding& member);
host::FieldSummary WireField(Binder& binder, const MemberBinding& member);

// Ends a sentence that starts with the name of something absent.
std::string_view ExplainAbsence(const host::Host& host, bool marked_as_stripped);

}  // namespace zmeta
