#include "platform/process.h"

#ifdef _WIN32

#include <io.h>

#include <cstdlib>

#include "platform/windows_api.h"

namespace zmeta {
namespace {

HANDLE HandleOf(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

}  // namespace

std::vector<std::string> ProgramArguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  if (wide == nullptr) windows::Fail("the command line");
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(std::filesystem::path(wide[i]).string());
  LocalFree(wide);
  return arguments;
}

void PrepareConsole() {
  // The code page is the console's, which outlives the program.
  static const UINT kFormerCodePage = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) std::atexit([] { SetConsoleOutputCP(kFormerCodePage); });
  DWORD mode = 0;
  if (GetConsoleMode(HandleOf(stderr), &mode)) {
    SetConsoleMode(HandleOf(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

// _isatty would also be true of NUL.
bool IsTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(stream), &mode) != 0;
}

void SetEnvironment(const char* name, const char* value) {
  _wputenv_s(std::filesystem::path(name).c_str(), std::filesystem::path(value).c_str());
}

void SkipRegisteredExitHandlers() {}

}  // namespace zmeta

#endif
