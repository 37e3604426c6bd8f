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

}  // namespace zmeta
