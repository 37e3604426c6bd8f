// A process can hold one IL2CPP, so the tests run in a child for each folder in the colon-separated
// ZMETA_IL2CPP_BUILDS. A folder has GameAssembly.so and Data/Metadata/global-metadata.dat.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "tests/il2cpp/real_build.h"

namespace {

bool PassesOn(const std::string& folder) {
  std::printf("IL2CPP build: %s\n", folder.c_str());
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    zmeta::host::RealBuild::Start(folder);
    const int status = RUN_ALL_TESTS();
    std::fflush(stdout);
    std::_Exit(status);  // IL2CPP's threads are still running.
  }
  int status = 0;
  if (child > 0 && waitpid(child, &status, 0) == child && status == 0) return true;
  std::printf("FAILED on %s, with wait status %d\n", folder.c_str(), status);
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const char* builds = std::getenv("ZMETA_IL2CPP_BUILDS");
  if (builds == nullptr || *builds == '\0') return RUN_ALL_TESTS();
  std::istringstream folders(builds);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!folder.empty() && !PassesOn(folder)) return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
