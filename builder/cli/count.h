#pragma once

#include <cstddef>
#include <string>

namespace zmeta::cli {

// "1 plan", "2 plans"
inline std::string Count(size_t count, const char* noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace zmeta::cli
