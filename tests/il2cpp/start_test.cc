#include <filesystem>
#include <fstream>

#include "runtime/host/il2cpp/il2cpp_host.h"
#include "tests/il2cpp/fails_with.h"

namespace zmeta::host {
namespace {

TEST(Start, ExplainsWhatIsWrongWithTheDataFolder) {
  const std::string folder = testing::TempDir() + "il2cpp_data";
  const auto start = [&] { StartIl2Cpp(Library::OfProcess(), folder); };
  std::filesystem::remove_all(folder);
  EXPECT_TRUE(FailsWith("has no Metadata/global-metadata.dat", start));
  std::filesystem::create_directories(folder + "/Metadata");
  std::ofstream(folder + "/Metadata/global-metadata.dat") << "something else";
  EXPECT_TRUE(FailsWith("is not IL2CPP metadata", start));
}

TEST(Start, NamesAFunctionThatALibraryLacks) {
  EXPECT_FALSE(HasIl2Cpp(Library::OfProcess()));
  EXPECT_TRUE(FailsWith("it lacks il2cpp_", [] { NewIl2CppHost(Library::OfProcess()); }));
}

}  // namespace
}  // namespace zmeta::host
