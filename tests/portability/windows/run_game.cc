// Runs a script on zmeta.dll and game_double.cc:  run_game GAME_LIBRARY PLAN_FOLDER SCRIPT
//
// A destructor of zmeta's that is skipped leaves a block in msvcrt.dll's heap, which the game does
// not use, or a root, or a lock. So the script runs in several states, and each after the first
// must leave that heap as it found it. Each has a thread of its own, so that thread_locals count
// too.
#include <malloc.h>
#include <windows.h>
#include <zmeta.h>

#include <cstdio>
#include <lua.hpp>

namespace {

long CountHeapBlocks() {
  long count = 0;
  for (_HEAPINFO entry{}; _heapwalk(&entry) == _HEAPOK;) count += entry._useflag == _USEDENTRY;
  return count;
}

DWORD WINAPI RunScript(void* context) {
  char** argv = static_cast<char**>(context);
  zmeta_options options{};
  options.size = sizeof options;
  options.plan_folder = argv[2];
  zmeta_state* state = zmeta_open(&options);
  const bool failed = state != nullptr && luaL_dofile(zmeta_lua(state), argv[3]);
  if (failed) std::puts(lua_tostring(zmeta_lua(state), -1));
  if (state != nullptr && zmeta_close(state) == ZMETA_OK) return failed ? 1 : 0;
  std::puts(zmeta_last_error());
  return 1;
}

bool RunOnThread(char** argv) {
  HANDLE thread = CreateThread(nullptr, 0, RunScript, argv, 0, nullptr);
  DWORD status = 1;
  WaitForSingleObject(thread, INFINITE);
  GetExitCodeThread(thread, &status);
  CloseHandle(thread);
  return status == 0;
}

template <typename Function>
Function* Find(HMODULE game, const char* name) {
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(game, name)));
}

}  // namespace

int main(int argc, char** argv) {
  HMODULE game = argc == 4 ? LoadLibraryA(argv[1]) : nullptr;
  if (game == nullptr) return 2;
  Find<int(const char*)>(game, "il2cpp_init")("test");
  for (int round = 0; round < 3; ++round) {
    const long before = CountHeapBlocks();
    if (!RunOnThread(argv)) return 1;
    const long blocks = round == 0 ? 0 : CountHeapBlocks() - before;
    const int leftovers = Find<int()>(game, "game_leftovers")();
    if (blocks != 0 || leftovers != 0) {
      std::printf("%ld of zmeta's blocks and %d objects or roots of the game's are left\n", blocks,
                  leftovers);
      return 1;
    }
  }
  return 0;
}
