// The Host of the Unity Editor, and of programs that embed Mono.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "platform/library.h"
#include "runtime/host/host.h"

namespace zmeta::host {

bool HasMono(const Library& library);

// Attaches to a running Mono, in the calling thread's domain.
std::unique_ptr<Host> NewMonoHost(const Library& library);

// These load and start a Mono, once in a process that has none. It looks for assemblies in
// `assembly_directories`, then in its class library. It suspends threads preemptively, which makes
// calls cheaper, unless MONO_THREADS_SUSPEND says otherwise.

// The installed one.
Library StartMono(std::vector<std::string> assembly_directories);
// The one in that file, as zmeta_start_mono_library describes.
Library StartMono(const std::filesystem::path& library_file,
                  std::vector<std::string> assembly_directories);

}  // namespace zmeta::host
