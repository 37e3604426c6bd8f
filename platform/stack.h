#pragma once

#include <cstdint>

namespace zmeta {

inline constexpr uintptr_t kStackReserve = 256 << 10;

// An answer of StackHasRoom may be trusted at any place that is less than this far above where it
// was given. On the web most of a frame lies elsewhere, on the engine's own stack.
#ifdef __EMSCRIPTEN__
inline constexpr uintptr_t kStackNearness = 4 << 10;
#else
inline constexpr uintptr_t kStackNearness = 64 << 10;
#endif

// Whether the calling thread's stack has room for more recursion, and for a JIT compiler under it.
// True on a stack that the system does not know, such as a fiber's.
bool StackHasRoom();

}  // namespace zmeta
