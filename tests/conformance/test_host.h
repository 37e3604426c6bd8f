// The managed runtime of a test process, as the rules of host_test.bzl describe it to the process.
#pragma once

#include <string>

namespace zmeta {

// The value of an environment variable; empty if it is not set.
std::string SettingOf(const char* variable);

// The plans that suit this process's runtime.
inline std::string TestPlans() { return SettingOf("ZMETA_TEST_PLANS"); }

// Starts the runtime, on the first call. False if the test wants IL2CPP and there is no build.
bool StartTestHost();

inline constexpr char kNoIl2CppBuild[] = "ZMETA_IL2CPP_BUILDS names no build";

}  // namespace zmeta
