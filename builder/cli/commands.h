// What each command of `zmeta` does once its options are read: it calls the builder or a tool, and
// tells the user the outcome. All of them throw std::runtime_error for input that they cannot use.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "builder/tools/inspect/inspect.h"
#include "builder/tools/stubs/stubs.h"
#include "builder/writer/build.h"
#include "builder/writer/stamp.h"

namespace zmeta::cli {

enum ExitCode { kSuccess = 0, kFailure = 1, kWrongUsage = 2 };

struct ScriptOptions {
  std::filesystem::path plans;
  std::vector<std::filesystem::path> scripts;
  std::vector<std::string> skipped;  // Patterns.
};

struct CheckOptions : ScriptOptions {
  std::filesystem::path sarif;
};

struct LinkXmlOptions : ScriptOptions {
  std::vector<std::filesystem::path> usage_files;
  std::vector<std::string> kept;  // Patterns.
  bool is_exact = false;
  std::filesystem::path output;
};

struct DiffOptions {
  std::filesystem::path old_plans;
  std::filesystem::path new_plans;
  DialectName dialect = DialectName::kZLua;
  bool json = false;
};

ExitCode RunBuild(const writer::BuildOptions& options);
ExitCode RunStamp(const writer::StampOptions& options);
ExitCode RunInspect(const tools::InspectOptions& options);
ExitCode RunLinkXml(const LinkXmlOptions& options);
ExitCode RunStubs(const tools::stubs::Options& options);

// These fail if there is a finding, or a change that could break a script.
ExitCode RunVerify(std::span<const std::filesystem::path> paths);
ExitCode RunCheck(const CheckOptions& options);
ExitCode RunDiff(const DiffOptions& options);

}  // namespace zmeta::cli
