// Linking this file gives the library its debugger.
#include <atomic>

#include "runtime/devtools/debugger/debuggee.h"
#include "runtime/lua/state/debugger_tool.h"

namespace zmeta::debugger {
namespace {

// Until then, no state has anything of the debugger.
std::atomic<bool> has_ever_started = false;

int StartServer(lua_Integer port, double wait_seconds) {
  if (port < 0 || port > UINT16_MAX) Fail("the port must be from 0 to 65535, and not ", port);
  const int opened = Server::Get().Start(static_cast<uint16_t>(port));
  has_ever_started = true;
  Server::Get().AwaitClient(wait_seconds);
  return opened;
}

void StopServer() {
  if (has_ever_started) Server::Get().Stop();
}

template <void (Debuggee::*kMethod)(lua_State*)>
void CallDebuggee(lua_State* L, lua::Environment& environment) {
  if (has_ever_started) (environment.Get<Debuggee>().*kMethod)(L);
}

constexpr lua::DebuggerTool kDebuggerTool{StartServer, StopServer, CallDebuggee<&Debuggee::Attend>,
                                          CallDebuggee<&Debuggee::Tick>};

[[maybe_unused]] const bool kIsDebuggerLinked = (lua::debugger_tool = &kDebuggerTool) != nullptr;

}  // namespace
}  // namespace zmeta::debugger
