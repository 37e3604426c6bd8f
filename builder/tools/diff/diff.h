// `zmeta diff`: what Lua gains and loses between two folders of plans.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "builder/tools/diff/capture.h"
#include "builder/tools/diff/change.h"
#include "builder/tools/flat_type.h"

namespace zmeta::tools::diff {

// In order of assembly and type. A change to a member is given for the type that declares it, and
// again for a derived type only where it has another effect there. Throws std::runtime_error.
// For the xLua dialect, internal types count too, and the members that opening a type reveals.
std::vector<Change> Diff(const std::filesystem::path& old_plans,
                         const std::filesystem::path& new_plans,
                         DialectName dialect = DialectName::kZLua);

using ChangeList = std::shared_ptr<std::vector<Change>>;

// Types of one base that only inherit a name share its record in a plan. So they also share the
// list of its changes, which names the first of them. The key has the old and the new record, the
// old and the new base, and whether stripping is reported.
using InheritedChanges =
    std::map<std::tuple<std::pair<const fb::Group*, const fb::Group*>,
                        std::pair<std::optional<std::string>, std::optional<std::string>>, bool>,
             ChangeList>;

// The changes between two versions of one type, those to inherited members included. `captures` is
// that of the folder of `after`.
std::vector<ChangeList> DiffType(std::string_view assembly, const FlatType& before,
                                 const FlatType& after, const CaptureTest& captures,
                                 InheritedChanges& inherited);

}  // namespace zmeta::tools::diff
