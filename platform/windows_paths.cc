// zmeta converts between UTF-8 and std::filesystem::path with the constructor and string(). On
// Windows, libstdc++'s string() gives UTF-8, but GCC 12.2's constructor decodes with mbrtowc, in
// the C locale's code page, which is the whole process's and cannot be UTF-8. So the static
// libstdc++ is linked with --wrap=mbrtowc, which leaves other modules alone.
#ifdef _WIN32

#include <bit>
#include <cwchar>
#include <utility>

#include "platform/windows_api.h"

extern "C" size_t __wrap_mbrtowc(wchar_t* unit, const char* text, size_t size, std::mbstate_t*) {
  // A character of two UTF-16 units takes two calls, the second for its last byte.
  thread_local wchar_t second_unit = 0;
  if (text == nullptr) return 0;
  if (size == 0) return static_cast<size_t>(-2);
  wchar_t units[2] = {std::exchange(second_unit, 0), 0};
  int length = 1;
  if (units[0] == 0) {
    if (const int ones = std::countl_one(static_cast<unsigned char>(*text))) length = ones;
    if (std::cmp_less(size, length)) return static_cast<size_t>(-2);
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, length, units, 2) == 0) {
      return static_cast<size_t>(-1);
    }
    second_unit = units[1];
    if (second_unit != 0) --length;
  }
  if (unit != nullptr) *unit = units[0];
  return units[0] == 0 ? 0 : static_cast<size_t>(length);
}

#endif
