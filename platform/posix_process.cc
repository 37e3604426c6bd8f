#include "platform/process.h"

#ifndef _WIN32

#include <unistd.h>

#include <cstdlib>

namespace zmeta {

std::vector<std::string> ProgramArguments(int argc, char** argv) {
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

void PrepareConsole() {}

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void SetEnvironment(const char* name, const char* value) { setenv(name, value, /*overwrite=*/1); }

void SkipRegisteredExitHandlers() {
#ifdef __GLIBC__
  const auto end_now = [](int status, void* /*context*/) {
    std::fflush(nullptr);
    _exit(status);
  };
  on_exit(end_now, nullptr);
#endif
}

}  // namespace zmeta

#endif
