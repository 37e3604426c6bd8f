#include "runtime/host/il2cpp/api.h"

#include <mutex>

#include "platform/error.h"

namespace zmeta::host::il2cpp {

#ifdef ZMETA_IL2CPP_STATIC

#define ZMETA_DECLARE(result, name, ...) extern "C" result il2cpp_##name(__VA_ARGS__);
ZMETA_IL2CPP_FUNCTIONS(ZMETA_DECLARE)
#define ZMETA_LOAD(result, name, ...) api.name = il2cpp_##name;

bool HasApi(const Library& /*library*/) { return true; }

#else

namespace {

template <typename Function>
void Require(const Library& library, const char* symbol, Function& function) {
  function = reinterpret_cast<Function>(library.Find(symbol));
  if (function == nullptr) Fail("this is not an IL2CPP that zmeta can use: it lacks ", symbol);
}

}  // namespace

#define ZMETA_LOAD(result, name, ...) Require(library, "il2cpp_" #name, api.name);

bool HasApi(const Library& library) { return library.Find("il2cpp_init") != nullptr; }

#endif

void LoadApi([[maybe_unused]] const Library& library) {
  static std::mutex mutex;
  static bool loaded = false;
  const std::lock_guard lock(mutex);
  if (loaded) return;
  ZMETA_IL2CPP_FUNCTIONS(ZMETA_LOAD)
#undef ZMETA_LOAD
  loaded = true;
}

}  // namespace zmeta::host::il2cpp
