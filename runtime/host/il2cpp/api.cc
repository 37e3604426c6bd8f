#include "runtime/host/il2cpp/api.h"

#include <mutex>

#include "platform/error.h"

// One link has one C++ runtime, so there the guard is compiled with us.
#ifdef ZMETA_IL2CPP_STATIC
#include "runtime/host/il2cpp/game/zmeta_guard.cpp"  // NOLINT(bugprone-suspicious-include)
#endif

namespace zmeta::host::il2cpp {

#ifdef ZMETA_IL2CPP_STATIC

#define ZMETA_DECLARE(result, name, ...) extern "C" result il2cpp_##name(__VA_ARGS__);
ZMETA_IL2CPP_FUNCTIONS(ZMETA_DECLARE)
ZMETA_IL2CPP_THROWING_FUNCTIONS(ZMETA_DECLARE)
#undef ZMETA_DECLARE
#define ZMETA_ADDRESS_OF(name) reinterpret_cast<void*>(il2cpp_##name)
#define ZMETA_ADDRESS_OF_GUARD reinterpret_cast<void*>(zmeta_guard::zmeta_guard_1)

bool HasApi(const Library& /*library*/) { return true; }

#else

#define ZMETA_ADDRESS_OF(name) library.Find("il2cpp_" #name)
#define ZMETA_ADDRESS_OF_GUARD library.Find("zmeta_guard_1")

bool HasApi(const Library& library) { return library.Find("il2cpp_init") != nullptr; }

#endif

namespace {

template <typename Function>
void Require(const char* name, void* address, Function*& function) {
  if (address == nullptr) Fail("this is not an IL2CPP that zmeta can use: it lacks il2cpp_", name);
  function = reinterpret_cast<Function*>(address);
}

template <typename Function>
void Require(const char* name, void* address, Shielded<Function>& function) {
  Require(name, address, function.bare);
}

}  // namespace

void LoadApi([[maybe_unused]] const Library& library) {
  static std::mutex mutex;
  static bool loaded = false;
  const std::lock_guard lock(mutex);
  if (loaded) return;
#define ZMETA_LOAD(result, name, ...) Require(#name, ZMETA_ADDRESS_OF(name), api.name);
  ZMETA_IL2CPP_FUNCTIONS(ZMETA_LOAD)
  ZMETA_IL2CPP_THROWING_FUNCTIONS(ZMETA_LOAD)
#undef ZMETA_LOAD
  if (void* exported = ZMETA_ADDRESS_OF_GUARD) UseGuardOfGame(exported);
  loaded = true;
}

}  // namespace zmeta::host::il2cpp
