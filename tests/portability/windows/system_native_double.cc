// A test double of System.Native, the library through which Linux's class library calls its system.
// It has only random bytes, without which there is no thread pool and no Reflection.Emit.
#define _CRT_RAND_S
#include <cstdlib>

#define API extern "C" __declspec(dllexport)

API void SystemNative_GetNonCryptographicallySecureRandomBytes(unsigned char* bytes, int count) {
  for (int i = 0; i < count; ++i) {
    unsigned int number = 0;
    rand_s(&number);
    bytes[i] = static_cast<unsigned char>(number);
  }
}

// The static constructor of the class that declares these functions asks this.
API int SystemNative_LChflagsCanSetHiddenFlag() { return 0; }
