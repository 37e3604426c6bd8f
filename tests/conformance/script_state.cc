#include "tests/conformance/script_state.h"

#include <gtest/gtest.h>

#include <chrono>
#include <iostream>
#include <lua.hpp>
#include <stdexcept>
#include <thread>

namespace zmeta {
namespace {

zmeta_state* Open(const std::string& plans) {
  zmeta_options options{};
  options.size = sizeof options;
  options.plan_folder = plans.c_str();
  if (SettingOf("ZMETA_TEST_DIALECT") == "xlua") options.dialect = ZMETA_DIALECT_XLUA;
  zmeta_state* state = zmeta_open(&options);
  if (state == nullptr) throw std::runtime_error(zmeta_last_error());
  return state;
}

}  // namespace

ScriptState::ScriptState(const std::string& plans) : state_(Open(plans)) {
  Run("package.path = 'tests/conformance/?.lua'");
}

ScriptState::~ScriptState() { EXPECT_EQ(zmeta_close(state_), ZMETA_OK) << zmeta_last_error(); }

zmeta_statistics ScriptState::statistics() const {
  zmeta_statistics statistics{};
  statistics.size = sizeof statistics;
  zmeta_get_statistics(state_, &statistics);
  return statistics;
}

void ScriptState::Run(const std::string& code, const std::string& chunk_name) {
  RunLoaded(luaL_loadbuffer(lua(), code.data(), code.size(), chunk_name.c_str()));
}

void ScriptState::RunFile(const std::string& path) {
  RunLoaded(luaL_loadfile(lua(), path.c_str()));
}

// tools/internal/count_tests.py reads the two properties.
void ScriptState::RunAsTest(const std::function<void()>& script) {
  std::string reason;
  try {
    script();
  } catch (const std::runtime_error& error) {
    // The list of a script's failed cases may quote such an error.
    reason = Ask(R"(if (...):find("cases failed") then return end
                    return require("check").reason_to_skip(...))",
                 error.what());
    if (reason.empty()) throw;
  }
  const std::string skipped = Ask(R"(return table.concat(require("check").skipped, "\n"))");
  testing::Test::RecordProperty("passed_cases", Ask(R"(return require("check").passed)"));
  testing::Test::RecordProperty("skipped_cases", skipped);
  if (!skipped.empty()) std::cout << "Skipped cases:\n" << skipped << '\n';
  if (!reason.empty()) GTEST_SKIP() << reason;
}

std::string ScriptState::Ask(const char* code, const std::string& argument) {
  luaL_loadstring(lua(), code);
  lua_pushstring(lua(), argument.c_str());
  const int status = lua_pcall(lua(), 1, 1, 0);
  std::string answer = lua_isnil(lua(), -1) ? "" : lua_tostring(lua(), -1);
  lua_pop(lua(), 1);
  if (status != LUA_OK) throw std::logic_error(answer);
  return answer;
}

void ScriptState::RunLoaded(int load_status) {
  if (load_status != LUA_OK || lua_pcall(lua(), 0, 0, 0) != LUA_OK) {
    const std::string message = luaL_tolstring(lua(), -1, nullptr);
    lua_pop(lua(), 2);
    throw std::runtime_error(message);
  }
  for (size_t waiting = 0; zmeta_tick(state_, &waiting) == ZMETA_OK;) {
    if (waiting == 0) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  throw std::runtime_error(zmeta_last_error());
}

}  // namespace zmeta
