// A test double for a web Player's first script. It takes the plans as ShippedPlans.cs does, prints
// their Adler-32, and calls the library that the package compiled.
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
  constexpr unsigned kModulus = 65521;
  unsigned low = 1;
  unsigned high = 0;
  for (unsigned char byte : bytes) {
    low = (low + byte) % kModulus;
    high = (high + low) % kModulus;
  }
  std::printf("%04x%04x\n%s\n", high, low, zmeta_recover());
}
