// A static libc++abi brings a demangler, a tenth of libzmeta's size, only to name the type of an
// exception that nothing has caught. With this in its place, that message has the mangled name.
#include <cstddef>

#if defined(__linux__) && defined(_LIBCPP_VERSION)

extern "C" char* __cxa_demangle(const char* /*name*/, char* /*buffer*/, size_t* /*size*/,
                                int* status) {
  constexpr int kNotUnderstood = -2;
  if (status != nullptr) *status = kNotUnderstood;
  return nullptr;
}

#endif
