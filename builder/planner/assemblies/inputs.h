// What the INPUT arguments of a command mean.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "builder/planner/assemblies/assembly.h"
#include "builder/planner/assemblies/error.h"

namespace zmeta::planner {

// The key is FoldCase of the name.
using AssembliesByName = std::map<std::string, std::unique_ptr<Assembly>>;

// An input is an assembly or a folder of them. A native library in a folder is skipped, and any
// other file there that is no assembly is a warning. Two files with one assembly name are an error.
AssembliesByName OpenInputs(std::span<const std::filesystem::path> inputs, const Warn& warn);

}  // namespace zmeta::planner
