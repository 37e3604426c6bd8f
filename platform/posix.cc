// The platform seam on Linux, Android and Apple's systems.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <new>
#include <stdexcept>
#include <system_error>

#include "platform/library.h"
#include "platform/mapped_file.h"
#include "platform/reserved_memory.h"
#include "platform/stack.h"

namespace zmeta {
namespace {

// Returns an errno value, or 0.
int MapWhole(int descriptor, void*& start, size_t& size) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return errno;
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
  size = static_cast<size_t>(status.st_size);
  if (size == 0) return 0;
  start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  return start == MAP_FAILED ? errno : 0;
}

// Stacks grow down. 0 if unknown.
uintptr_t LowestStackAddress() {
#ifdef __APPLE__
  return reinterpret_cast<uintptr_t>(pthread_get_stackaddr_np(pthread_self())) -
         pthread_get_stacksize_np(pthread_self());
#else
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<uintptr_t>(lowest);
#endif
}

}  // namespace

bool StackHasRoom() {
  constexpr uintptr_t kReserve = 256 << 10;
  thread_local const uintptr_t lowest = LowestStackAddress();
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - lowest > kReserve;
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  // Without O_NONBLOCK, a FIFO of that name would hang the open.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const int error = descriptor < 0 ? errno : MapWhole(descriptor, start_, size_);
  if (descriptor >= 0) close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category(), path.string());
}

MappedFile::~MappedFile() {
  if (start_ != nullptr) munmap(start_, size_);
}

ReservedMemory::ReservedMemory(size_t size) : size_(size) {
  if (size == 0) return;
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  start_ = static_cast<std::byte*>(start);
}

ReservedMemory::~ReservedMemory() {
  if (start_ != nullptr) munmap(start_, size_);
}

Library Library::OfProcess() { return Library(RTLD_DEFAULT); }

Library Library::Load(const std::string& path) {
  // Global, because a runtime's own helper libraries look for its functions in the process.
  void* handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_GLOBAL);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  return Library(handle);
}

void* Library::Find(const char* symbol) const { return dlsym(handle_, symbol); }

}  // namespace zmeta
