// `zmeta verify`: checks at once all that the runtime checks on first use, and more.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

namespace zmeta::tools {

// Each starts with the name of a file. A set, because many plans may stumble over one fault.
using Findings = std::set<std::string>;

struct Verdict {
  Findings findings;
  size_t plans = 0;
};

// Each path is a plan, whose dependencies must lie beside it, or a folder of plans with their
// catalog. Throws std::runtime_error only if a path cannot be reached.
Verdict Verify(std::span<const std::filesystem::path> paths);

}  // namespace zmeta::tools
