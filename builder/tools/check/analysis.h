// Reads a game's scripts without running them: what is wrong in them, and what they use.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "builder/tools/check/usage.h"

namespace zmeta::check {

struct Script {
  std::string name;
  std::string source;
};

struct Finding {
  // "file:line: message"
  std::string text;
  // If so, nothing else is known about that script.
  bool is_syntax_error;
};

struct Analysis {
  // By script, then by line.
  std::vector<Finding> findings;
  // Points into the index.
  Usage usage;
};

// A path is a script, or a folder that is searched to any depth. Each file is read once. Throws
// std::runtime_error if one cannot be read.
std::vector<Script> ReadScripts(std::span<const std::filesystem::path> paths);

// The scripts are taken to share one Lua state. Any bytes are safe as a source; only a faulty plan
// makes this throw.
Analysis Analyze(TypeIndex& index, std::span<const Script> scripts);

}  // namespace zmeta::check
