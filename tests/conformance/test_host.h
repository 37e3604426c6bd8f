// The managed runtime of a test process, as the rules of host_test.bzl describe it to the process.
#pragma once

#include <string>

namespace zmeta {

// The value of an environment variable; empty if it is not set.
std::string SettingOf(const char* variable);

// The plans that suit this process's runtime.
inline std::string TestPlans() { return SettingOf("ZMETA_TEST_PLANS"); }

// Starts the runtime, on the first call. Throws if it cannot.
void StartTestHost();

// On the web, C# collects only between frames. tests/ported/web_player_double.cc ends them.
#ifdef __EMSCRIPTEN__
inline constexpr bool kOnWeb = true;
void EndFrame();
#else
inline constexpr bool kOnWeb = false;
inline void EndFrame() {}
#endif

}  // namespace zmeta
