// The layout of annotated classes in files that lua-language-server will load.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace zmeta::tools::stubs {

// Declarations of one name merge, so a class may be declared many times, in any files.
struct ClassText {
  // With its generic parameters.
  std::string name;
  std::vector<std::string> parents = {};
  // Escaped already.
  std::string summary = {};
  // Whole `---@` lines, without their ends.
  std::vector<std::string> annotations = {};
  // The local that `functions` are defined on.
  std::string variable = {};
  // Each with its comments and the end of its line.
  std::vector<std::string> functions = {};
};

// The texts of as many files as it takes to keep each under the server's default limit.
std::vector<std::string> LayOut(std::span<const ClassText> classes);

}  // namespace zmeta::tools::stubs
