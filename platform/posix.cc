// The platform seam on Linux, Android and Apple's systems.
#include "platform/barrier.h"
#include "platform/library.h"
#include "platform/mapped_file.h"
#include "platform/measure_mapping.h"
#include "platform/numbers.h"
#include "platform/reserved_memory.h"
#include "platform/stack.h"

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <mach/mach.h>
// This header does not give its function C linkage.
extern "C" {
#include <mach/thread_state.h>
}
#else
#include <link.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#endif

#include <array>
#include <cerrno>
#include <new>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

namespace zmeta {
namespace {

std::vector<std::string> LoadedLibraryPaths() {
  std::vector<std::string> paths;
#ifdef __APPLE__
  for (uint32_t i = 0; const char* path = _dyld_get_image_name(i); ++i) paths.emplace_back(path);
#else
  // The loader is locked during this, so the libraries are opened afterwards.
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t /*size*/, void* found) {
        if (library->dlpi_name != nullptr && *library->dlpi_name != '\0') {
          static_cast<std::vector<std::string>*>(found)->emplace_back(library->dlpi_name);
        }
        return 0;
      },
      &paths);
#endif
  return paths;
}

// Stacks grow down. 0 if unknown.
uintptr_t LowestStackAddress() {
#ifdef __APPLE__
  return reinterpret_cast<uintptr_t>(pthread_get_stackaddr_np(pthread_self())) -
         pthread_get_stacksize_np(pthread_self());
#else
  // For the main thread, the C library would parse /proc/self/maps, which in a game has thousands
  // of lines. That stack starts with the program's name, and may grow to the limit.
  rlimit limit{};
  const uintptr_t top = getauxval(AT_EXECFN);
  if (syscall(SYS_gettid) == getpid() && getrlimit(RLIMIT_STACK, &limit) == 0 &&
      limit.rlim_cur < top && top - reinterpret_cast<uintptr_t>(&limit) < limit.rlim_cur) {
    return top - limit.rlim_cur;
  }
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
  thread_local const uintptr_t lowest = LowestStackAddress();
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - lowest > kStackReserve;
}

#ifdef __APPLE__

bool CanFenceOtherThreads() { return true; }

// To read a thread's registers, the kernel must take it off its processor, which is a barrier.
bool FenceOtherThreads() {
  thread_act_array_t threads = nullptr;
  mach_msg_type_number_t count = 0;
  if (task_threads(mach_task_self(), &threads, &count) != KERN_SUCCESS) return false;
  for (mach_msg_type_number_t i = 0; i < count; ++i) {
    std::array<uintptr_t, 128> registers;
    size_t length = registers.size();
    uintptr_t stack = 0;
    // It fails for a thread that has just ended, which needs no barrier.
    thread_get_register_pointer_values(threads[i], &stack, &length, registers.data());
    mach_port_deallocate(mach_task_self(), threads[i]);
  }
  vm_deallocate(mach_task_self(), reinterpret_cast<vm_address_t>(threads), count * sizeof *threads);
  return true;
}

#else

// As in <linux/membarrier.h>, whose older versions lack the last two.
enum : int { kQueryBarriers = 0, kPrivateBarrier = 1 << 3, kRegisterPrivateBarrier = 1 << 4 };

bool CanFenceOtherThreads() {
#ifdef __ANDROID__
  // Before Android 10, which added this function, that system call would kill an app.
  if (Library::OfProcess().Find("android_get_device_api_level") == nullptr) return false;
#endif
  const auto supported = syscall(SYS_membarrier, kQueryBarriers, 0, 0);
  return supported > 0 && (supported & kPrivateBarrier) != 0;
}

// The first registration can take milliseconds, so it waits until a barrier is needed.
bool FenceOtherThreads() {
  return syscall(SYS_membarrier, kRegisterPrivateBarrier, 0, 0) == 0 &&
         syscall(SYS_membarrier, kPrivateBarrier, 0, 0) == 0;
}

#endif

MappedFile::MappedFile(const std::filesystem::path& path, FileRange range) {
  // Without O_NONBLOCK, a FIFO of that name would hang the open.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const int error = descriptor < 0 ? errno : Map(descriptor, range);
  if (descriptor >= 0) close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category(), path.string());
}

int MappedFile::Map(int descriptor, FileRange range) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return errno;
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
  const int error = MeasureMapping(range, static_cast<uint64_t>(status.st_size),
                                   static_cast<uint64_t>(sysconf(_SC_PAGESIZE)), lead_, size_);
  if (error != 0 || size_ == 0) return error;
  if (!InRange<off_t>(range.offset)) return EOVERFLOW;
  start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor,
                static_cast<off_t>(range.offset - lead_));
  return start_ == MAP_FAILED ? errno : 0;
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

std::optional<Library> Library::ThatExports(const char* symbol) {
  if (OfProcess().Find(symbol) != nullptr) return OfProcess();
  for (const std::string& path : LoadedLibraryPaths()) {
    void* handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) continue;
    if (dlsym(handle, symbol) != nullptr) return Library(handle);
    dlclose(handle);
  }
  return std::nullopt;
}

Library Library::Load(const std::string& path) {
  // Global, because a runtime's own helper libraries look for its functions in the process.
  void* handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_GLOBAL);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  return Library(handle);
}

void* Library::Find(const char* symbol) const { return dlsym(handle_, symbol); }

}  // namespace zmeta

#endif
