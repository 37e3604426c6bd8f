// Finds and reads the scripts that a command is given.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace zmeta::check {

struct Script {
  std::string name;
  std::string source;
};

// A path is a script, or a folder that is searched to any depth. Each file is read once, and stubs
// for editors are left out, as is each file for whose path `is_skipped` holds. Throws
// std::runtime_error if a file cannot be read, or if a folder holds no Lua file.
std::vector<Script> ReadScripts(
    std::span<const std::filesystem::path> paths,
    const std::function<bool(const std::filesystem::path&)>& is_skipped = {});

}  // namespace zmeta::check
