// The commands that read scripts. Both throw std::runtime_error for a file that they cannot use.
#pragma once

#include <filesystem>
#include <vector>

#include "builder/cli/exit_code.h"

namespace zmeta::cli {

struct CheckOptions {
  std::filesystem::path plans;
  std::vector<std::filesystem::path> scripts;
};

struct LinkXmlOptions : CheckOptions {
  std::vector<std::filesystem::path> usage_files;
  std::filesystem::path output;
};

// Prints the findings, or one line if there are none.
ExitCode RunCheck(const CheckOptions& options);

// Writes the file, and prints the instantiations that may lack compiled code.
ExitCode RunLinkXml(const LinkXmlOptions& options);

}  // namespace zmeta::cli
