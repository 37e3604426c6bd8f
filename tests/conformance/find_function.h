// Finds a function of the managed runtime that zmeta itself has no use for.
#pragma once

#include <string>

#include "platform/library.h"

namespace zmeta {

// The web finds nothing by name, so tests/ported/web_player_double.cc lists what the tests ask for.
#ifdef __EMSCRIPTEN__
void* FindFunction(const std::string& name);
#else
inline void* FindFunction(const std::string& name) {
  return Library::OfProcess().Find(name.c_str());
}
#endif

}  // namespace zmeta
