// The way to the profiler of runtime/devtools, which a release build of the library lacks.
#pragma once

#include "platform/error.h"
#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

class FieldAccessor;

// A state that is being profiled has one of these as its Binder's watcher. Only cold paths ask for
// it, and the profiler sees to it that those are taken.
class CrossingWatcher : public CallWatcher {
 public:
  static CrossingWatcher* Of(const Environment& environment) {
    return static_cast<CrossingWatcher*>(environment.binder.watcher);
  }

  virtual void WatchField(FieldAccessor& field) = 0;
  // C# or the host is about to use that value on that thread. It is nil for a tick or a chunk.
  virtual void NoteEntry(lua_State* L, vm::Slot value) noexcept = 0;

 protected:
  ~CrossingWatcher() = default;
};

struct ProfilerTool {
  static constexpr double kUsualInterval = 1;

  // These two throw if they fail, and raise no Lua error. `file` may be null. The report is good
  // until the next stop.
  void (*start)(lua_State* L, Environment& environment, const char* file, double milliseconds);
  const char* (*stop)(lua_State* L, Environment& environment);
  // Pushes a table of what the last stop found.
  void (*push_figures)(lua_State* L, Environment& environment);
};

inline constinit const ProfilerTool* profiler_tool = nullptr;

inline const ProfilerTool& RequireProfiler() {
  if (profiler_tool == nullptr) {
    Fail("the profiler is not in this release build of zmeta. Make a development build");
  }
  return *profiler_tool;
}

}  // namespace zmeta::lua
