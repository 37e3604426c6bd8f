// A test double of the engine in a WebGL Player, and of the browser's timers. It is linked with a
// real IL2CPP game, and with --wrap for the two functions at its end.
//
// As Unity does, it keeps the collector disabled, and lets it work only as a frame ends. A test
// says when that is, by EndFrame() or os.end_frame(). No C# may be running then.
#include "runtime/api/zmeta.h"
#include "runtime/host/il2cpp/il2cpp_host.h"
#include "tests/conformance/find_function.h"
#include "tests/conformance/test_host.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>
#include <malloc.h>

#include <cstdio>
#include <lua.hpp>
#include <utility>
#include <vector>

extern "C" {
int32_t il2cpp_gc_collect_a_little();
void il2cpp_gc_disable();
void il2cpp_gc_enable();
int64_t il2cpp_gc_get_heap_size();
zmeta_state* __real_zmeta_open(const zmeta_options* options);
}

namespace {

std::vector<std::pair<em_arg_callback_func, void*>> timers;

void AddToOs(lua_State* L, const char* name, lua_CFunction function) {
  lua_getglobal(L, "os");
  lua_pushcfunction(L, function);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

}  // namespace

void emscripten_async_call(em_arg_callback_func function, void* argument, int /*millis*/) {
  timers.emplace_back(function, argument);
}

void zmeta::EndFrame() {
  il2cpp_gc_enable();
  il2cpp_gc_collect_a_little();
  il2cpp_gc_disable();
  for (const auto& [function, argument] : std::exchange(timers, {})) function(argument);
}

// Only the address is taken, so the linker does not mind the signature.
#define ZMETA_LINKED(function)                \
  if (name == #function) {                    \
    void function() __asm__(#function);       \
    return reinterpret_cast<void*>(function); \
  }

void* zmeta::FindFunction(const std::string& name) {
  ZMETA_LINKED(il2cpp_assembly_get_image)
  ZMETA_LINKED(il2cpp_class_get_parent)
  ZMETA_LINKED(il2cpp_domain_get)
  ZMETA_LINKED(il2cpp_domain_get_assemblies)
  ZMETA_LINKED(il2cpp_image_get_class)
  ZMETA_LINKED(il2cpp_image_get_class_count)
  ZMETA_LINKED(il2cpp_method_get_token)
  ZMETA_LINKED(il2cpp_start_gc_world)
  ZMETA_LINKED(il2cpp_stop_gc_world)
  ZMETA_LINKED(il2cpp_unity_liveness_allocate_struct)
  ZMETA_LINKED(il2cpp_unity_liveness_calculation_from_statics)
  ZMETA_LINKED(il2cpp_unity_liveness_finalize)
  ZMETA_LINKED(il2cpp_unity_liveness_free_struct)
  return nullptr;
}

extern "C" zmeta_status __wrap_zmeta_start_il2cpp(const char* /*library*/, const char* data) {
  zmeta::host::StartIl2Cpp(zmeta::Library::OfProcess(), data);
  il2cpp_gc_disable();
  return ZMETA_OK;
}

extern "C" zmeta_state* __wrap_zmeta_open(const zmeta_options* options) {
  zmeta_state* state = __real_zmeta_open(options);
  if (state == nullptr) return nullptr;
  AddToOs(zmeta_lua(state), "end_frame", [](lua_State* /*L*/) { return zmeta::EndFrame(), 0; });
  AddToOs(zmeta_lua(state), "allocated_bytes", [](lua_State* L) {
    lua_pushinteger(L, mallinfo().uordblks + il2cpp_gc_get_heap_size());
    return 1;
  });
  return state;
}

#endif
