#pragma once

#include <cstdio>
#include <string>

namespace zmeta::cli {

inline void PrintWarning(const std::string& message) {
  std::fprintf(stderr, "zmeta: warning: %s\n", message.c_str());
}

}  // namespace zmeta::cli
