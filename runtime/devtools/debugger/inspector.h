// Looks into a state for the client, by requests.lua and variables.lua.
//
// Those run on a coroutine of their own that has no hook, so they neither use the stopped thread's
// stack nor count against a sandbox's limit. They have private copies of Lua's libraries, which a
// game may have changed or removed. Code of the game's or the user's runs on further coroutines,
// which have all the hooks that a script has.
#pragma once

#include <optional>
#include <string>

#include "runtime/devtools/debugger/session.h"
#include "runtime/lua/state/environment.h"

namespace zmeta::debugger {

class Inspector {
 public:
  explicit Inspector(lua::Environment& environment) : environment_(environment) {}

  // Only this one may raise.
  void Install(lua_State* L);

  // Calls the function of that name in requests.lua, about the thread that runs or is stopped. It
  // throws that function's error.
  Json Ask(lua_State* L, const Session& session, const char* command, const Json& arguments);
  // Lets the client see the error's value on top of the stack, and returns its text.
  std::string NoteError(lua_State* L, const Session& session);
  // Drops the frames and variables that the client has been given.
  void Forget();
  // Until the next such call.
  void KeepAlive(lua_State* thread);

  // Whether the caller runs under Ask, of any state. No script may stop then.
  static bool IsRunning();
  // Under Ask, whether its time is up or its client has gone.
  static bool IsOverdue();

 private:
  struct Question;

  static int RunQuestion(lua_State* L, Question& question);
  Json Put(Question& question);

  lua::Environment& environment_;
  lua_State* worker_ = nullptr;
  lua_State* keeper_ = nullptr;  // Its stack holds what KeepAlive was given.
  bool is_loaded_ = false;
};

}  // namespace zmeta::debugger
