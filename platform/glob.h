#pragma once

#include <string_view>

namespace zmeta {

// Whether a shell pattern (`*`, `?`, `[a-z]`, `[!a-z]`, `\` to quote) matches all of `name`, byte
// by byte. Not fnmatch, which Windows lacks, since plans must be the same on every system.
bool MatchesGlob(std::string_view glob, std::string_view name);

}  // namespace zmeta
