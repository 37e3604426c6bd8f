// Embedding Mono in a process of our own.
#include <array>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <utility>

#include "platform/error.h"
#include "platform/file_names.h"
#include "platform/process.h"
#include "runtime/host/mono/api.h"
#include "runtime/host/mono/mono_host.h"

#define ZMETA_FIND(library, function) \
  reinterpret_cast<decltype(&(function))>(mono::RequireSymbol(library, #function))

namespace zmeta::host {
namespace {

namespace fs = std::filesystem;

constexpr char kMonoLibrary[] = "libmonosgen-2.0.so.1";

struct AssemblySearch {
  std::vector<std::string> directories;
  decltype(&mono_assembly_name_get_name) name_of;
  decltype(&mono_assembly_open) open;
};

bool IsFile(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

// No exception may cross Mono's frames, and Mono itself reports an assembly that is not found.
std::string FindIfReadable(const std::string& directory, const std::string& name) {
  try {
    return FindFile(directory, name).string();
  } catch (const fs::filesystem_error&) {
    return "";
  }
}

MonoAssembly* SearchDirectories(MonoAssemblyName* name, char** /*paths*/, void* context) {
  const auto& search = *static_cast<const AssemblySearch*>(context);
  for (const std::string& directory : search.directories) {
    for (const char* extension : {".dll", ".exe"}) {
      const std::string path = FindIfReadable(directory, Concat(search.name_of(name), extension));
      if (path.empty()) continue;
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

Library LoadInstalledMono() {
  try {
    return Library::Load(kMonoLibrary);
  } catch (const std::runtime_error& error) {
    Fail("Mono is not installed: ", error.what());
  }
}

// Mono would end the process if it found none.
fs::path FindClassLibrary(const fs::path& library_file, const std::vector<std::string>& given) {
  std::vector<fs::path> folders(given.begin(), given.end());
  const fs::path home = library_file.parent_path();
  folders.push_back(home / ".." / ".." / "Managed");  // In a Player.
  folders.push_back(home / "mono" / "4.5");           // In an installed Mono.
  for (const fs::path& folder : folders) {
    if (IsFile(folder / "mscorlib.dll")) return fs::canonical(folder);
  }
  Fail("no class library was found for ", library_file.string(),
       ". Add the folder that holds its mscorlib.dll to the folders of assemblies");
}

// Unity keeps these beside its Mono, where the configuration file does not look for them.
void MapHelperLibraries(const Library& library, const fs::path& home) {
  for (const auto& [name, file] : {std::pair{"System.Native", "libmono-native.so"},
                                   std::pair{"System.Net.Security.Native", "libmono-native.so"},
                                   std::pair{"MonoPosixHelper", "libMonoPosixHelper.so"}}) {
    if (!IsFile(home / file)) continue;
    ZMETA_FIND(library, mono_dllmap_insert)
    (nullptr, name, nullptr, (home / file).string().c_str(), nullptr);
  }
}

void Initialize(const Library& library) {
  if (ZMETA_FIND(library, mono_get_root_domain)() != nullptr) {
    Fail("Mono can start only once in a process");
  }
  ChooseSuspendMode();
  ZMETA_FIND(library, mono_config_parse)(nullptr);
  if (ZMETA_FIND(library, mono_jit_init_version)("zmeta", "v4.0.30319") == nullptr) {
    Fail("Mono failed to start");
  }
}

void EnterChildDomain(const Library& library) {
  mono::LoadApi(library);
  const mono::ManagedRegion region;
  std::string name = "zmeta scripts";
  MonoDomain* child = ZMETA_FIND(library, mono_domain_create_appdomain)(name.data(), nullptr);
  if (child == nullptr || ZMETA_FIND(library, mono_domain_set)(child, /*force=*/0) == 0) {
    Fail("Mono cannot make a domain for scripts");
  }
}

void ConfigureDomain(const Library& library, std::vector<std::string> assembly_directories,
                     const fs::path& class_library) {
  // System.Configuration, and so Trace and XmlSerializer, need both. The file need not exist.
  const std::string base = (fs::current_path() / "").string();
  ZMETA_FIND(library, mono_domain_set_config)
  (ZMETA_FIND(library, mono_domain_get)(), base.c_str(), "zmeta.config");

  // Mono would load a second zmeta for ZLua.dll, if one lay beside that.
  if (Library::OfProcess().Find("zmeta_request") != nullptr) {
    ZMETA_FIND(library, mono_dllmap_insert)(nullptr, "zmeta", nullptr, "__Internal", nullptr);
  }

  assembly_directories.push_back(class_library.string());
  assembly_directories.push_back((class_library / "Facades").string());
  // Mono's threads use it until the process ends.
  static auto* const search = new AssemblySearch{std::move(assembly_directories),
                                                 ZMETA_FIND(library, mono_assembly_name_get_name),
                                                 ZMETA_FIND(library, mono_assembly_open)};
  ZMETA_FIND(library, mono_install_assembly_preload_hook)(SearchDirectories, search);
}

}  // namespace

bool HasMono(const Library& library) { return library.Find("mono_jit_init_version") != nullptr; }

Library StartMono(std::vector<std::string> assembly_directories) {
  const Library library = LoadInstalledMono();
  Initialize(library);
  const fs::path root = ZMETA_FIND(library, mono_assembly_getrootdir)();
  ConfigureDomain(library, std::move(assembly_directories), root / "mono" / "4.5");
  return library;
}

Library StartMono(const fs::path& library_file, std::vector<std::string> assembly_directories) {
  // The loader would look for a bare name everywhere but in the current folder.
  const fs::path file = fs::absolute(library_file);
  if (!IsFile(file)) {
    Fail(library_file.string(), ": is not a file. Name a library, such as libmonobdwgc-2.0.so");
  }
  const fs::path class_library = FindClassLibrary(file, assembly_directories);
  const Library library = Library::Load(file.string());
  if (!HasMono(library)) Fail(library_file.string(), ": this library is not a Mono");

  const fs::path home = file.parent_path();
  const fs::path settings = home / ".." / "etc";
  ZMETA_FIND(library, mono_set_dirs)
  (home.string().c_str(),
   IsFile(settings / "mono" / "config") ? settings.string().c_str() : nullptr);
  ZMETA_FIND(library, mono_set_assemblies_path)(class_library.string().c_str());
  Initialize(library);
  MapHelperLibraries(library, home);
  EnterChildDomain(library);
  ConfigureDomain(library, std::move(assembly_directories), class_library);
  return library;
}

}  // namespace zmeta::host
