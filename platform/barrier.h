// A memory barrier that one thread makes for all others, so that they need none of their own.
#pragma once

namespace zmeta {

// False on Android before 10, and on Linux before 4.14.
bool CanFenceOtherThreads();

// Returns once every other thread has passed a full barrier. False if the system refused.
bool FenceOtherThreads();

}  // namespace zmeta
