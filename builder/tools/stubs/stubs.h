// `zmeta stubs`: annotations for lua-language-server, from a folder of plans.
#pragma once

#include <filesystem>
#include <vector>

#include "schema/model/signature.h"

namespace zmeta::tools::stubs {

struct Options {
  std::filesystem::path plans;
  std::filesystem::path output;
  // Searched in order for XML documentation, before the folder of plans.
  std::vector<std::filesystem::path> doc_folders;
  DialectName dialect = DialectName::kZLua;
};

struct Report {
  size_t plans = 0;
  size_t documented_plans = 0;
  size_t files = 0;
};

// Replaces the stubs of an earlier run, and touches no other file. A failure to read changes
// nothing. Throws std::runtime_error.
Report WriteStubs(const Options& options);

}  // namespace zmeta::tools::stubs
