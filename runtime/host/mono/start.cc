// Embedding Mono in a process of our own.
#include <array>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <utility>

#include "platform/process.h"
#include "runtime/error.h"
#include "runtime/host/mono/api.h"
#include "runtime/host/mono/mono_host.h"

#define ZMETA_FIND(library, function) \
  reinterpret_cast<decltype(&(function))>(mono::RequireSymbol(library, #function))

namespace zmeta::host {
namespace {

constexpr char kMonoLibrary[] = "libmonosgen-2.0.so.1";

struct AssemblySearch {
  std::vector<std::string> directories;
  decltype(&mono_assembly_name_get_name) name_of;
  decltype(&mono_assembly_open) open;
};

MonoAssembly* SearchDirectories(MonoAssemblyName* name, char** /*paths*/, void* context) {
  const auto& search = *static_cast<const AssemblySearch*>(context);
  for (const std::string& directory : search.directories) {
    for (const char* extension : {".dll", ".exe"}) {
      const std::string path = Concat(directory, "/", search.name_of(name), extension);
      std::error_code absent;
      if (!std::filesystem::is_regular_file(path, absent)) continue;
      MonoImageOpenStatus status = MONO_IMAGE_OK;
      if (MonoAssembly* assembly = search.open(path.c_str(), &status)) return assembly;
    }
  }
  return nullptr;
}

void ChooseSuspendMode() {
  const char* chosen = std::getenv("MONO_THREADS_SUSPEND");
  if (chosen == nullptr || *chosen == '\0') {
    SetEnvironment("MONO_THREADS_SUSPEND", "preemptive");
  } else if (chosen != std::string_view("preemptive") && chosen != std::string_view("hybrid")) {
    // Under "coop" a collection does not stop native code, which reads fields in place.
    Fail("MONO_THREADS_SUSPEND is '", chosen, "', but zmeta needs 'preemptive' or 'hybrid'");
  }
}

Library LoadMono() {
  try {
    return Library::Load(kMonoLibrary);
  } catch (const std::runtime_error& error) {
    Fail("Mono is not installed: ", error.what());
  }
}

}  // namespace

bool HasMono(const Library& library) { return library.Find("mono_jit_init_version") != nullptr; }

Library StartMono(std::vector<std::string> assembly_directories) {
  static AssemblySearch* search = nullptr;  // Mono's threads use it until the process ends.
  if (search != nullptr) Fail("Mono can start only once in a process");
  ChooseSuspendMode();
  const Library library = LoadMono();
  ZMETA_FIND(library, mono_config_parse)(nullptr);
  MonoDomain* domain = ZMETA_FIND(library, mono_jit_init_version)("zmeta", "v4.0.30319");
  if (domain == nullptr) Fail("Mono failed to start");
  // System.Configuration, and so Trace and XmlSerializer, need both. The file need not exist.
  const std::string base = (std::filesystem::current_path() / "").string();
  ZMETA_FIND(library, mono_domain_set_config)(domain, base.c_str(), "zmeta.config");

  const std::string class_library =
      Concat(ZMETA_FIND(library, mono_assembly_getrootdir)(), "/mono/4.5");
  assembly_directories.push_back(class_library);
  assembly_directories.push_back(class_library + "/Facades");
  search = new AssemblySearch{std::move(assembly_directories),
                              ZMETA_FIND(library, mono_assembly_name_get_name),
                              ZMETA_FIND(library, mono_assembly_open)};
  ZMETA_FIND(library, mono_install_assembly_preload_hook)(SearchDirectories, search);
  return library;
}

}  // namespace zmeta::host
