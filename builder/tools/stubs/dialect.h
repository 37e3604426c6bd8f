#pragma once

#include <string>

namespace zmeta::tools::stubs {

enum class Dialect { kZLua, kXLua };

// The dialect's global table, which also prefixes the classes that its library declares.
inline std::string LibraryName(Dialect dialect) {
  return dialect == Dialect::kXLua ? "xlua" : "zlua";
}

}  // namespace zmeta::tools::stubs
