// The debugger within one Lua state. All of this runs on that state's thread.
//
// It learns what the client wants at a Tick, and from a hook that counts instructions. Calls and
// returns are hooked only while there is a breakpoint, and lines only in a function that has one.
//
// A stopped state waits in its hook. That is native code, outside any of Mono's regions, so C#'s
// collector does not wait for it.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "runtime/devtools/debugger/inspector.h"
#include "runtime/devtools/debugger/server.h"
#include "runtime/devtools/debugger/stepping.h"
#include "runtime/lua/state/hooks.h"

namespace zmeta::debugger {

// A feature of the Environment.
class Debuggee {
 public:
  explicit Debuggee(lua::Environment& environment);

  // As in DebuggerTool.
  void Attend(lua_State* L);
  void Tick(lua_State* L);

 private:
  using Clock = std::chrono::steady_clock;

  // Lua calls these three.
  static int Leave(lua_State* L, Debuggee& self);
  static void OnHook(void* context, lua_State* L, lua_Debug* event);
  static void OnError(lua_State* L, lua::Environment& environment);

  // The rest raise no Lua error, and may throw.

  template <typename Body>
  void RunOnIfItThrows(Body body) noexcept;
  void Join(lua_State* L);
  void ReadNews(lua_State* L);
  void ChooseEvents(lua_State* L);
  void WatchLinesIfNeeded(lua_State* L, const std::optional<lua::vm::SourceSpan>& function);
  // Null if the function has no breakpoint.
  const BreakpointsByLine* BreakpointsIn(const lua::vm::SourceSpan& function);
  void OnEvent(lua_State* L, const lua_Debug& event);
  void OnLine(lua_State* L, int line);
  bool StopsAt(lua_State* L, const Breakpoint& breakpoint);
  // Returns once the client lets the state run on. `details` goes into the `stopped` event.
  void Stop(lua_State* L, const char* reason, Json details = Json::object());
  // Returns false if the request does not end a stop.
  bool Resumes(lua_State* L, const Request& request);
  void Answer(lua_State* L, const Request& request);

  Server& server_ = Server::Get();
  lua::Environment& environment_;
  lua::Hooks& hooks_;
  Inspector inspector_;
  int id_ = 0;  // In the Roster, until the state closes.
  bool has_joined_ = false;
  bool has_ticked_ = false;

  uint32_t news_ = 0;
  std::shared_ptr<Session> session_;  // Null while there is no client, and so is the next.
  std::shared_ptr<const Settings> settings_;
  std::map<std::string, const BreakpointsByLine*, std::less<>> breakpoints_by_chunk_;
  int events_ = 0;  // Those that are hooked on all threads.

  Stepping stepping_;
  std::optional<Clock::time_point> pause_asked_;
  // From a stop at an error until the next line. That error is raised again as it leaves each
  // coroutine and each call from C#, and must not stop the script again.
  bool is_unwinding_ = false;
};

}  // namespace zmeta::debugger
