#pragma once

namespace zmeta {

// Whether the calling thread's stack has room for more recursion, and for a JIT compiler under it.
// True on a stack that the system does not know, such as a fiber's.
bool StackHasRoom();

}  // namespace zmeta
