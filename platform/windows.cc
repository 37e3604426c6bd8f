// The platform seam on Windows.
#include "platform/barrier.h"
#include "platform/library.h"
#include "platform/mapped_file.h"
#include "platform/measure_mapping.h"
#include "platform/reserved_memory.h"
#include "platform/stack.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <new>
#include <tuple>
#include <vector>

#include "platform/windows_api.h"

// After <windows.h>, which it needs.
#include <psapi.h>

namespace zmeta {
namespace {

std::vector<HMODULE> LoadedModules() {
  std::vector<HMODULE> modules(256);
  for (;;) {
    const auto capacity = static_cast<DWORD>(modules.size() * sizeof(HMODULE));
    DWORD needed = 0;
    if (!K32EnumProcessModules(GetCurrentProcess(), modules.data(), capacity, &needed)) return {};
    modules.resize(needed / sizeof(HMODULE));
    if (needed <= capacity) return modules;
  }
}

void* FindIn(HMODULE module, const char* symbol) {
  return reinterpret_cast<void*>(GetProcAddress(module, symbol));
}

}  // namespace

bool CanFenceOtherThreads() { return true; }

bool FenceOtherThreads() {
  FlushProcessWriteBuffers();
  return true;
}

bool StackHasRoom() {
  ULONG_PTR lowest = 0;
  ULONG_PTR highest = 0;
  GetCurrentThreadStackLimits(&lowest, &highest);
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - lowest > kStackReserve;
}

MappedFile::MappedFile(const std::filesystem::path& path, FileRange range) {
  windows::Handle file = windows::Open(path, GENERIC_READ, OPEN_EXISTING);
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(file.get()), _O_RDONLY);
  const int error = descriptor < 0 ? EMFILE : Map(descriptor, range);
  if (descriptor >= 0) {
    std::ignore = file.release();
    _close(descriptor);
  }
  if (error != 0) throw std::system_error(error, std::generic_category(), path.string());
}

int MappedFile::Map(int descriptor, FileRange range) {
  const auto file = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
  BY_HANDLE_FILE_INFORMATION facts;
  if (file == INVALID_HANDLE_VALUE) return EBADF;
  if (!GetFileInformationByHandle(file, &facts)) return EINVAL;
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return EISDIR;
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  const uint64_t file_size = uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow;
  const int error = MeasureMapping(range, file_size, system.dwAllocationGranularity, lead_, size_);
  if (error != 0 || size_ == 0) return error;

  const windows::Handle mapping(CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr));
  if (!mapping) return EACCES;
  const uint64_t offset = range.offset - lead_;
  start_ = MapViewOfFile(mapping.get(), FILE_MAP_READ, static_cast<DWORD>(offset >> 32),
                         static_cast<DWORD>(offset), size_);
  return start_ == nullptr ? ENOMEM : 0;
}

MappedFile::~MappedFile() {
  if (start_ != nullptr) UnmapViewOfFile(start_);
}

// Committed pages count against the paging file, but take no memory until they are touched.
ReservedMemory::ReservedMemory(size_t size) : size_(size) {
  if (size == 0) return;
  start_ = static_cast<std::byte*>(
      VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE));
  if (start_ == nullptr) throw std::bad_alloc();
}

ReservedMemory::~ReservedMemory() {
  if (start_ != nullptr) VirtualFree(start_, 0, MEM_RELEASE);
}

Library Library::OfProcess() { return Library(nullptr); }

// Windows has no table of the whole process's symbols.
std::optional<Library> Library::ThatExports(const char* symbol) {
  for (HMODULE module : LoadedModules()) {
    if (FindIn(module, symbol) != nullptr) return Library(module);
  }
  return std::nullopt;
}

Library Library::Load(const std::string& path) {
  HMODULE module = LoadLibraryW(std::filesystem::path(path).make_preferred().c_str());
  if (module == nullptr) windows::Fail(path);
  return Library(module);
}

void* Library::Find(const char* symbol) const {
  if (handle_ != nullptr) return FindIn(static_cast<HMODULE>(handle_), symbol);
  const std::optional<Library> exporter = ThatExports(symbol);
  return exporter ? exporter->Find(symbol) : nullptr;
}

}  // namespace zmeta

#endif
