// Finds the host's method or field for a planned member. A plan only hints at where it is: the
// name and the whole signature are compared first, so no plan can lead to the wrong one.
#pragma once

#include "runtime/binding/binder.h"

namespace zmeta {

// Both throw, naming the member and the cure, if the host lacks it or a sandbox forbids it.
host::Method* WireMethod(Binder& binder, const Member& member);
host::FieldSummary WireField(Binder& binder, const Member& member);

// As WireMethod, for a method that no script will call. So a sandbox need not allow it.
host::Method* ConfirmMethod(Binder& binder, const Member& member);

}  // namespace zmeta
