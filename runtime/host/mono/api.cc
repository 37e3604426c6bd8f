#include "runtime/host/mono/api.h"

#include <mutex>
#include <string>

#include "platform/error.h"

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

template <typename Function>
void LoadFunction(const Library& library, const std::string& symbol, Function& function) {
  function = reinterpret_cast<Function>(RequireSymbol(library, symbol.c_str()));
}

void LoadFunctions(const Library& library) {
#define ZMETA_LOAD(name) LoadFunction(library, "mono_" #name, api.name);
  ZMETA_MONO_FUNCTIONS(ZMETA_LOAD)
#undef ZMETA_LOAD
  const std::string version = library.Find("mono_gchandle_new_v2") != nullptr ? "_v2" : "";
  LoadFunction(library, "mono_gchandle_new" + version, api.gchandle_new);
  LoadFunction(library, "mono_gchandle_new_weakref" + version, api.gchandle_new_weakref);
  LoadFunction(library, "mono_gchandle_get_target" + version, api.gchandle_get_target);
  LoadFunction(library, "mono_gchandle_free" + version, api.gchandle_free);
  if (library.Find("mono_gc_start_incremental_collection") == nullptr) return;
  LoadFunction(library, "mono_gc_is_incremental", api.gc_is_incremental);
  LoadFunction(library, "mono_gc_start_incremental_collection",
               api.gc_start_incremental_collection);
  LoadFunction(library, "mono_gc_collect_a_little", api.gc_collect_a_little);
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
  if (!loaded) LoadFunctions(library);
  if (api.domain_get() == nullptr) Fail("Mono does not know this thread");
  if (!loaded) api.needs_region = SuspendsCooperatively();
  loaded = true;
}

}  // namespace zmeta::host::mono
