// Lets measure.lua steer Callgrind, through package.loadlib. Counting starts late because Callgrind
// would otherwise spend most of its time on the start of Mono.
#include <valgrind/callgrind.h>

struct lua_State;

extern "C" [[gnu::visibility("default")]] int StartCounting(lua_State* /*L*/) {
  CALLGRIND_START_INSTRUMENTATION;
  return 0;
}

// Writes a profile of what has run since the last one.
extern "C" [[gnu::visibility("default")]] int EndStretch(lua_State* /*L*/) {
  CALLGRIND_DUMP_STATS;
  return 0;
}
