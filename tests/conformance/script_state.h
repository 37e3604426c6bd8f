// A state of the C API, for tests. Whatever fails throws, with zmeta's or Lua's message.
#pragma once

#include <string>

#include "runtime/api/zmeta.h"
#include "tests/conformance/test_host.h"

namespace zmeta {

// The host must have started. Scripts can require "check".
class ScriptState {
 public:
  explicit ScriptState(const std::string& plans = TestPlans());
  ScriptState(const ScriptState&) = delete;
  ScriptState& operator=(const ScriptState&) = delete;
  ~ScriptState();

  lua_State* lua() const { return zmeta_lua(state_); }
  zmeta_statistics statistics() const;

  // Both then tick until no coroutine waits.
  void Run(const std::string& code, const std::string& chunk_name = "=test");
  void RunFile(const std::string& path);

 private:
  void RunLoaded(int load_status);

  zmeta_state* state_;
};

}  // namespace zmeta
