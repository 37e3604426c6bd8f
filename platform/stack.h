#pragma once

#include <cstdint>

namespace zmeta {

inline constexpr uintptr_t kStackReserve = 256 << 10;

// Whether the calling thread's stack has room for more recursion, and for a JIT compiler under it.
// True on a stack that the system does not know, such as a fiber's.
bool StackHasRoom();

}  // namespace zmeta
