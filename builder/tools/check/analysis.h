// Reads a game's scripts without running them: what is wrong in them, and what they use.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "builder/tools/check/flow/type_index.h"
#include "builder/tools/check/flow/usage.h"
#include "builder/tools/check/script_files.h"

namespace zmeta::check {

struct Finding {
  // "file:line: message"
  std::string text;
  // If so, nothing else is known about that script.
  bool is_syntax_error;
};

struct Analysis {
  // By script, then by line.
  std::vector<Finding> findings;
  // "file:line: note: message", for each line that keeps some mistakes from being found.
  std::vector<std::string> notes;
  // Points into the index.
  Usage usage;
};

// The scripts are taken to share one Lua state. Any bytes are safe as a source; only a faulty plan
// makes this throw.
Analysis Analyze(TypeIndex& index, std::span<const Script> scripts);

}  // namespace zmeta::check
