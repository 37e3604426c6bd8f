#include "tests/conformance/test_host.h"

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "runtime/api/zmeta.h"

namespace zmeta {
namespace {

// The installed one, if `library` is empty.
zmeta_status StartMono(const std::string& library) {
  std::vector<std::string> folders;
  std::istringstream assemblies(SettingOf("ZMETA_TEST_ASSEMBLIES"));
  for (std::string assembly; assemblies >> assembly;) {
    folders.push_back(std::filesystem::path(assembly).parent_path().string());
  }
  std::vector<const char*> pointers;
  pointers.reserve(folders.size());
  for (const std::string& folder : folders) pointers.push_back(folder.c_str());
  return library.empty()
             ? zmeta_start_mono(pointers.data(), pointers.size())
             : zmeta_start_mono_library(library.c_str(), pointers.data(), pointers.size());
}

zmeta_status Start() {
  const std::string host = SettingOf("ZMETA_TEST_HOST");
  const std::string build = SettingOf("ZMETA_TEST_BUILD");
  if (host == "il2cpp") {
    return zmeta_start_il2cpp((build + "/GameAssembly.so").c_str(), (build + "/Data").c_str());
  }
  return StartMono(host == "mono" ? SettingOf("ZMETA_TEST_MONO_LIBRARY")
                                  : build + "/MonoBleedingEdge/x86_64/libmonobdwgc-2.0.so");
}

}  // namespace

std::string SettingOf(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

void StartTestHost() {
  static const std::string kFailure = Start() == ZMETA_OK ? "" : zmeta_last_error();
  if (!kFailure.empty()) throw std::runtime_error(kFailure);
}

}  // namespace zmeta
