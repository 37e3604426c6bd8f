#include "tests/conformance/test_host.h"

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "runtime/api/zmeta.h"

namespace zmeta {
namespace {

zmeta_status StartMono() {
  std::vector<std::string> folders;
  std::istringstream assemblies(SettingOf("ZMETA_TEST_ASSEMBLIES"));
  for (std::string assembly; assemblies >> assembly;) {
    folders.push_back(std::filesystem::path(assembly).parent_path());
  }
  std::vector<const char*> pointers;
  pointers.reserve(folders.size());
  for (const std::string& folder : folders) pointers.push_back(folder.c_str());
  return zmeta_start_mono(pointers.data(), pointers.size());
}

zmeta_status StartIl2Cpp(const std::string& build) {
  return zmeta_start_il2cpp((build + "/GameAssembly.so").c_str(), (build + "/Data").c_str());
}

bool Start() {
  const bool wants_il2cpp = SettingOf("ZMETA_TEST_HOST") == "il2cpp";
  const std::string build = SettingOf("ZMETA_TEST_BUILD");
  if (wants_il2cpp && build.empty()) return false;
  if ((wants_il2cpp ? StartIl2Cpp(build) : StartMono()) != ZMETA_OK) {
    throw std::runtime_error(zmeta_last_error());
  }
  return true;
}

}  // namespace

std::string SettingOf(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

bool StartTestHost() {
  static const bool kStarted = Start();
  return kStarted;
}

}  // namespace zmeta
