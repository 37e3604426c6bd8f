// Loads a libzmeta as a game would, runs Lua through its exports, and has it look for a managed
// runtime, of which there is none. Prints what each step gave.
#include <cstdio>
#include <lua.hpp>

#include "platform/library.h"
#include "runtime/api/zmeta.h"

#define FIND(function) \
  reinterpret_cast<decltype(&(function))>(zmeta::Library::OfProcess().Find(#function))

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  zmeta::Library::Load(argv[1]);

  lua_State* L = FIND(luaL_newstate)();
  FIND(luaL_openlibs)(L);
  FIND(luaL_loadstring)(L, "return _VERSION .. ' ' .. select(2, pcall(error, 'caught'))");
  FIND(lua_callk)(L, 0, 1, 0, nullptr);
  std::puts(FIND(lua_tolstring)(L, -1, nullptr));
  FIND(lua_close)(L);

  zmeta_options options{};
  options.size = sizeof options;
  options.plan_folder = "tests/schema/v1";
  if (FIND(zmeta_open)(&options) != nullptr) return 1;
  std::puts(FIND(zmeta_last_error)());
  return 0;
}
