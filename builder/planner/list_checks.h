// Whether the <XLuaLists> files of a build fit its assemblies.
#pragma once

#include <vector>

#include "builder/planner/assemblies/assembly_set.h"
#include "builder/planner/assemblies/error.h"
#include "builder/planner/assemblies/hierarchy.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/rule_file.h"

namespace zmeta::planner {

// Looks in the inputs and in a game's other assemblies for lists that no <Evaluated> of the same
// build accounts for. A black list is a BuildError, since scripts would see what it names. Any
// other list is a warning.
void RequireEvaluatedLists(const std::vector<FileRule>& rules, const AssemblySet& assemblies,
                           const Warn& warn);

// Warns once for each input that has [Hotfix] types which were not woven.
void WarnOfUnwovenTypes(const AssemblySet& assemblies, const Warn& warn);

// Warns once for each file that has entries which match nothing. A file with an <Evaluated> is
// passed over: it holds no typo, and evaluated lists often name what only the Editor has.
void WarnOfIdleListEntries(const std::vector<FileRule>& rules, const AssemblySet& assemblies,
                           Resolver& resolver, Hierarchy& hierarchy, const Warn& warn);

}  // namespace zmeta::planner
