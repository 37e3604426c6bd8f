// What the tests need of glibc, and do not get from a Linux port under QEMU.
#include <dirent.h>
#include <malloc.h>

#include <cstring>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// The ports are linked with a glibc that has only the narrower form. The tests read two fields.
struct mallinfo2 mallinfo2() noexcept {
  const struct mallinfo narrow = mallinfo();
  struct mallinfo2 wide {};
  wide.hblkhd = static_cast<unsigned>(narrow.hblkhd);
  wide.uordblks = static_cast<unsigned>(narrow.uordblks);
  return wide;
}

#ifdef __arm__
// QEMU hands on the host's 64-bit positions in a folder, which glibc's 32-bit readdir refuses.
// Android's has 64 bits.
[[gnu::visibility("default")]] dirent* readdir(DIR* folder) {
  const dirent64* wide = readdir64(folder);
  if (wide == nullptr) return nullptr;
  thread_local dirent narrow;
  narrow.d_type = wide->d_type;
  std::strcpy(narrow.d_name, wide->d_name);
  return &narrow;
}
#endif
