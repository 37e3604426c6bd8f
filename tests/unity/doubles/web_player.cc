// A test double for a web Player's first script. It takes the plans as ShippedPlans.cs does, prints
// them, and calls the library that the package compiled.
#include <cstdio>
#include <string>

extern "C" {
int zmeta_download_size();
int zmeta_download_take(char* destination);
const char* zmeta_recover();
}

int main() {
  std::string bytes(zmeta_download_size(), '\0');
  if (zmeta_download_take(bytes.data()) == 0) {
    std::printf("failed: %s\n", bytes.c_str());
    return 0;
  }
  for (unsigned char byte : bytes) std::printf("%02x", byte);
  std::printf("\n%s\n", zmeta_recover());
}
