// The `try` around each call from Lua into C#. Unity compiles this file into an IL2CPP Player, so
// the game's exceptions are caught by the game's own C++ runtime, whichever one libzmeta has.
// A Player without it works too, with slower calls.
//
// Unity compiles plug-ins as C++11, and gives them none of zmeta's headers.

namespace zmeta {
namespace host {
struct Callee;
}  // namespace host
}  // namespace zmeta

namespace zmeta_guard {

using zmeta::host::Callee;

struct StartOfCallee {
  void* others[3];
  void (*inner)(const Callee& self, void** arguments, void* result);
};

using Entry = bool (*)(const Callee& self, void** arguments, void* result);

// Calls `rethrow` where IL2CPP will catch it, and stores the managed exception in `result`.
using Unwrap = void (*)(void (*rethrow)(), void* result);

static Unwrap unwrap;

static void Rethrow() { throw; }

static bool Call(const Callee& self, void** arguments, void* result) {
  try {
    reinterpret_cast<const StartOfCallee&>(self).inner(self, arguments, result);
    return true;
  } catch (...) {
    unwrap(Rethrow, result);
    return false;
  }
}

// libzmeta looks for this name. Its number changes whenever anything above does.
extern "C"
#ifdef _WIN32
    __declspec(dllexport)
#else
    __attribute__((visibility("default"), used))
#endif
        Entry zmeta_guard_1(Unwrap given) {
  unwrap = given;
  return Call;
}

}  // namespace zmeta_guard
