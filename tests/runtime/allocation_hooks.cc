#include "tests/runtime/allocation_hooks.h"

#include <dlfcn.h>
#include <mono/metadata/profiler.h>

#include <cerrno>
#include <cstdlib>
#include <lua.hpp>
#include <new>
#include <stdexcept>
#include <utility>

// Emscripten's C library has glibc's other names for its allocator, and declares none as noexcept.
#ifdef __EMSCRIPTEN__
#define __libc_memalign emscripten_builtin_memalign
#define ZMETA_AS_IN_LIBC
#else
#define ZMETA_AS_IN_LIBC noexcept
#endif

namespace {

constinit thread_local zmeta::Allocations counts;

#ifdef __SANITIZE_ADDRESS__
constexpr bool kOwnsAllocator = false;
#else
constexpr bool kOwnsAllocator = true;
#endif

}  // namespace

#ifndef __SANITIZE_ADDRESS__
// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,readability-*,misc-new-delete-overloads): glibc's.
#pragma GCC visibility push(default)
extern "C" {

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

void* malloc(size_t size) ZMETA_AS_IN_LIBC {
  ++counts.by_malloc;
  return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) ZMETA_AS_IN_LIBC {
#ifndef __EMSCRIPTEN__  // There zmeta calls it in place of mmap, and for nothing else.
  ++counts.by_malloc;
#endif
  return __libc_calloc(count, size);
}

void* realloc(void* block, size_t size) ZMETA_AS_IN_LIBC {
  ++counts.by_malloc;
  return __libc_realloc(block, size);
}

void* aligned_alloc(size_t alignment, size_t size) ZMETA_AS_IN_LIBC {
  ++counts.by_malloc;
  return __libc_memalign(alignment, size);
}

int posix_memalign(void** block, size_t alignment, size_t size) ZMETA_AS_IN_LIBC {
  *block = aligned_alloc(alignment, size);
  return *block == nullptr ? ENOMEM : 0;
}

}  // extern "C"

// The library's other forms come here or to aligned_alloc, and its delete calls free.
void* operator new(size_t size) {
  ++counts.by_new;
  if (void* block = __libc_malloc(size)) return block;
  throw std::bad_alloc();
}
#pragma GCC visibility pop
// NOLINTEND(*-reserved-identifier,cert-dcl*,readability-*,misc-new-delete-overloads)
#endif

namespace zmeta {
namespace {

lua_Alloc hooked_allocator = nullptr;

void* AllocateForLua(void* context, void* block, size_t old_size, size_t size) {
  const auto by_others = counts.by_malloc;
  void* moved = hooked_allocator(context, block, old_size, size);
  counts.by_malloc = by_others;
  if (size != 0) ++counts.by_lua;
  return moved;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Allocations& counts) {
  return out << counts.by_malloc << " by malloc, " << counts.by_new << " by new, " << counts.by_lua
             << " by Lua, " << counts.managed << " managed";
}

bool HookProcess() {
  if (!kOwnsAllocator) return false;
#ifndef __EMSCRIPTEN__  // It has no Mono.
  // Locally, or zmeta_start_mono would take the process for one that has a runtime.
  void* mono = dlopen("libmonosgen-2.0.so.1", RTLD_NOW | RTLD_LOCAL);
  if (mono == nullptr) throw std::runtime_error(dlerror());
#define ZMETA_FIND(function) reinterpret_cast<decltype(&(function))>(dlsym(mono, #function))
  if (ZMETA_FIND(mono_profiler_enable_allocations)() == 0) {
    throw std::logic_error("Mono has already started");
  }
  const auto count = [](MonoProfiler* /*profiler*/, MonoObject* /*object*/) { ++counts.managed; };
  MonoProfilerHandle profiler = ZMETA_FIND(mono_profiler_create)(nullptr);
  ZMETA_FIND(mono_profiler_set_gc_allocation_callback)(profiler, count);
#undef ZMETA_FIND
#endif
  return true;
}

void HookLua(lua_State* L) {
  void* context = nullptr;
  hooked_allocator = lua_getallocf(L, &context);
  lua_setallocf(L, AllocateForLua, context);
}

Allocations TakeAllocations() { return std::exchange(counts, {}); }

}  // namespace zmeta
