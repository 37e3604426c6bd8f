#include "runtime/host/mono/api.h"

#include <mutex>

#include "runtime/error.h"

namespace zmeta::host::mono {
namespace {

// Leaving the protocol yields a cookie exactly when there is a protocol to leave.
bool SuspendsCooperatively() {
  void* outer_mark = nullptr;
  void* inner_mark = nullptr;
  void* outer = api.threads_enter_gc_unsafe_region(&outer_mark);
  void* inner = api.threads_enter_gc_safe_region(&inner_mark);
  api.threads_exit_gc_safe_region(inner, &inner_mark);
  api.threads_exit_gc_unsafe_region(outer, &outer_mark);
  return inner != nullptr;
}

}  // namespace

void* RequireSymbol(const Library& library, const char* symbol) {
  void* address = library.Find(symbol);
  if (address == nullptr) Fail("this is not a Mono that zmeta can use: it lacks ", symbol);
  return address;
}

void LoadApi(const Library& library) {
  static std::mutex mutex;
  static bool loaded = false;
  const std::lock_guard lock(mutex);
  if (loaded) return;
#define ZMETA_LOAD(name) \
  api.name = reinterpret_cast<decltype(api.name)>(RequireSymbol(library, "mono_" #name));
  ZMETA_MONO_FUNCTIONS(ZMETA_LOAD)
#undef ZMETA_LOAD
  api.needs_region = SuspendsCooperatively();
  loaded = true;
}

}  // namespace zmeta::host::mono
