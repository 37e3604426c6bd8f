// How a Player whose MVIDs are gone, or are the linker's, still knows which plans are its own.
#pragma once

#include <vector>

#include "runtime/host/host.h"
#include "runtime/plan/plan_set.h"

namespace zmeta {

// For each of the catalog's assemblies, whether the stamp in the Player's ZLua.dll confirms that
// its plan is of this build. None is confirmed if there is no stamp. Throws if the stamp lists
// another build of any of them.
std::vector<bool> CheckAgainstStamp(const PlanSet& plans, host::Host& host);

}  // namespace zmeta
