// The Host of a Unity Player built with IL2CPP, from Unity 2021.3 on.
#pragma once

#include <memory>
#include <string>

#include "platform/library.h"
#include "runtime/host/host.h"
#include "runtime/host/il2cpp/linkage.h"

namespace zmeta::host {

// Where IL2CPP is linked statically (see linkage.h), these three ignore `library`.
bool HasIl2Cpp(const Library& library);

// Attaches to a running IL2CPP that knows the calling thread. Do not call a Callee from inside a
// C++ `catch` block: see exceptions.h.
std::unique_ptr<Host> NewIl2CppHost(const Library& library);

// Starts a Player's runtime without its engine, once in a process. `data_directory` is the one that
// holds Metadata/global-metadata.dat: in a Linux Player, <Game>_Data/il2cpp_data.
void StartIl2Cpp(const Library& library, const std::string& data_directory);

}  // namespace zmeta::host
