#pragma once

#include <optional>
#include <vector>

#include "builder/planner/player_image.h"
#include "builder/planner/rule_file.h"
#include "builder/planner/selection.h"

namespace zmeta::planner {

// All that plans depend on besides the assemblies.
struct Settings {
  Patterns patterns;
  std::vector<FileRule> rules;
  std::optional<PlayerImage> player;
};

}  // namespace zmeta::planner
