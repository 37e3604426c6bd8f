// The platform seam under Emscripten. WebAssembly has one linear memory with no mappings in it, so
// files are copied and reserved memory is allocated.
#include "platform/barrier.h"
#include "platform/library.h"
#include "platform/mapped_file.h"
#include "platform/measure_mapping.h"
#include "platform/reserved_memory.h"
#include "platform/stack.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>
#include <emscripten/stack.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <system_error>
#include <utility>

// Only JavaScript can catch the overflow of the engine's stack.
// clang-format off
EM_JS(int, zmeta_survives_call, (uintptr_t address, int argument), {
  try {
    getWasmTableEntry(address)(argument);
    return 1;
  } catch (overflow) {
    return 0;
  }
})
// clang-format on
#ifdef EM_JS_DEPS
EM_JS_DEPS(zmeta_platform, "$getWasmTableEntry")
#endif

namespace zmeta {
namespace {

// The pointer is volatile so that the recursion does not become a loop.
void Descend(int depth);
void (*volatile descend)(int) = Descend;
void Descend(int depth) {
  if (depth > 0) descend(depth - 1);
  descend = Descend;
}

// Return addresses and most variables lie on the engine's own stack, which a browser limits to
// about a megabyte. Its depth cannot be read, but it can be tried. That takes some microseconds, so
// an answer is kept for as long as the stack in linear memory stays near where it was.
bool EngineStackHasRoom(uintptr_t here) {
  constexpr int kLeastFrameSize = 32;
  constexpr uintptr_t kStep = kStackNearness / 4;
  thread_local uintptr_t roomy_place = UINTPTR_MAX;
  if (here < roomy_place && zmeta_survives_call(reinterpret_cast<uintptr_t>(Descend),
                                                kStackReserve / kLeastFrameSize) == 0) {
    return false;
  }
  if (here < roomy_place || here - roomy_place >= kStackNearness) roomy_place = here - kStep;
  return true;
}

}  // namespace

// All of WebAssembly's atomic accesses are sequentially consistent already.
bool CanFenceOtherThreads() { return true; }
bool FenceOtherThreads() { return true; }

bool StackHasRoom() {
  // A program chooses the size of this stack, and Emscripten's default is only 64 KiB.
  const uintptr_t size = emscripten_stack_get_base() - emscripten_stack_get_end();
  return emscripten_stack_get_free() > std::min(kStackReserve, size / 4) &&
         EngineStackHasRoom(emscripten_stack_get_current());
}

MappedFile::MappedFile(const std::filesystem::path& path, FileRange range) {
  const int descriptor = open(path.c_str(), O_RDONLY);
  const int error = descriptor < 0 ? errno : Map(descriptor, range);
  if (descriptor >= 0) close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category(), path.string());
}

int MappedFile::Map(int descriptor, FileRange range) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return errno;
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
  const int error =
      MeasureMapping(range, static_cast<uint64_t>(status.st_size), /*page_size=*/1, lead_, size_);
  if (error != 0 || size_ == 0) return error;
  start_ = std::malloc(size_);
  if (start_ == nullptr) return ENOMEM;
  const ssize_t count = pread(descriptor, start_, size_, static_cast<off_t>(range.offset));
  if (std::cmp_equal(count, size_)) return 0;
  const int failure = count < 0 ? errno : EIO;
  std::free(start_);
  return failure;
}

MappedFile::~MappedFile() { std::free(start_); }

ReservedMemory::ReservedMemory(size_t size) : size_(size) {
  if (size == 0) return;
  start_ = static_cast<std::byte*>(std::calloc(size, 1));
  if (start_ == nullptr) throw std::bad_alloc();
}

ReservedMemory::~ReservedMemory() { std::free(start_); }

// All code is linked into one module, which keeps no names.
Library Library::OfProcess() { return Library(nullptr); }

std::optional<Library> Library::ThatExports(const char* /*symbol*/) { return std::nullopt; }

Library Library::Load(const std::string& path) {
  throw std::runtime_error(path + ": WebAssembly cannot load a library");
}

void* Library::Find(const char* /*symbol*/) const { return handle_; }

}  // namespace zmeta

#endif
