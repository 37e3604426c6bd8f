// The Linux ports are linked with a glibc that has only the older, narrower form of this function.
#include <malloc.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// Only the fields that the tests read.
struct mallinfo2 mallinfo2() noexcept {
  const struct mallinfo narrow = mallinfo();
  struct mallinfo2 wide {};
  wide.hblkhd = static_cast<unsigned>(narrow.hblkhd);
  wide.uordblks = static_cast<unsigned>(narrow.uordblks);
  return wide;
}
