// Starting IL2CPP in a process of our own.
#include <array>
#include <clocale>
#include <filesystem>

#include "platform/error.h"
#include "platform/open_file.h"
#include "platform/process.h"
#include "runtime/host/il2cpp/api.h"
#include "runtime/host/il2cpp/il2cpp_host.h"

namespace zmeta::host {
namespace {

// IL2CPP trusts this file, and crashes on one that is missing or is something else.
void CheckMetadata(const std::string& data_directory) {
  constexpr uint32_t kSignature = 0xFAB11BAF;
  const std::string path = data_directory + "/Metadata/global-metadata.dat";
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) {
    Fail("'", data_directory, "' is not an IL2CPP data folder: it has no ",
         "Metadata/global-metadata.dat. In a Linux Player that folder is <Game>_Data/il2cpp_data");
  }
  // The signature and the version, then in the layouts up to Unity 6000.0 each table's offset and
  // size.
  constexpr uint32_t kLastVersionOfPairs = 31;
  std::array<uint32_t, 64> header{};
  const File file = OpenFile(path, "rb");
  if (!file || std::fread(header.data(), 1, sizeof header, file.get()) == 0 ||
      header[0] != kSignature) {
    Fail("'", path, "' is unreadable, or is not IL2CPP metadata");
  }
  const uintmax_t size = std::filesystem::file_size(path);
  bool is_whole = size > sizeof header;
  for (size_t i = 2; header[1] <= kLastVersionOfPairs && i < header.size(); i += 2) {
    is_whole &= uint64_t{header[i]} + header[i + 1] <= size;
  }
  if (!is_whole) Fail("'", path, "' is cut short");
}

}  // namespace

bool HasIl2Cpp(const Library& library) { return il2cpp::HasApi(library); }

void StartIl2Cpp(const Library& library, const std::string& data_directory) {
  using il2cpp::api;
  CheckMetadata(data_directory);
  il2cpp::LoadApi(library);
  if (api.get_corlib() != nullptr) Fail("IL2CPP can start only once in a process");
  const std::string directory = std::filesystem::absolute(data_directory).string();
  api.set_data_dir(directory.c_str());
  api.set_config_dir((directory + "/etc").c_str());

  // il2cpp_init adopts the environment's locale, which would change how Lua prints numbers.
  const std::string locale = std::setlocale(LC_ALL, nullptr);
  const bool started = api.init("zmeta") != 0;
  std::setlocale(LC_ALL, locale.c_str());
  if (!started) Fail("IL2CPP failed to start with the data in '", data_directory, "'");
  // IL2CPP's static destructors free tables that C# threads still use, and in Unity 2021.3 they
  // wait for the finalizer thread for ever. il2cpp_shutdown is no remedy, since it too crashes or
  // hangs while a C# thread runs.
  SkipRegisteredExitHandlers();
}

}  // namespace zmeta::host
