// `zmeta stamp`: records in ZLua.dll which assemblies a Player is compiled from.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "builder/planner/assemblies/error.h"

namespace zmeta::writer {

// docs/builder.md explains each.
struct StampOptions {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path zlua_dll;
};

// Replaces any earlier stamp, and changes no other byte of the file. Returns the count of recorded
// assemblies. Throws std::runtime_error, whose message names the file at fault.
size_t Stamp(const StampOptions& options, const planner::Warn& warn);

}  // namespace zmeta::writer
