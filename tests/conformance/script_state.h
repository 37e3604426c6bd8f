// A state of the C API, for tests. Whatever fails throws, with zmeta's or Lua's message.
#pragma once

#include <functional>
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

  zmeta_state* get() const { return state_; }
  lua_State* lua() const { return zmeta_lua(state_); }
  zmeta_statistics statistics() const;

  // Both then tick until no coroutine waits.
  void Run(const std::string& code, const std::string& chunk_name = "=test");
  void RunFile(const std::string& path);

  // Runs a script as the whole of the current test, and records its cases in the test's report.
  // The test is skipped if the script ends with an error for which check.lua skips a case.
  void RunAsTest(const std::function<void()>& script);

 private:
  void RunLoaded(int load_status);
  // Runs a chunk that takes a string and returns one. Nil reads as empty.
  std::string Ask(const char* code, const std::string& argument = "");

  zmeta_state* state_;
};

}  // namespace zmeta
