#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

struct lua_State;

namespace zmeta::player {

struct Options {
  std::string program;
  std::string plans;
  std::vector<std::string> assembly_folders;
  std::string mono_library;
  std::string il2cpp_library;
  std::string il2cpp_data;
  std::string dialect = "zlua";
  std::string set_id;
  std::string usage_file;
  bool prints_statistics = false;
  std::optional<int> debug_port;
  bool waits_for_debugger = false;
  std::string profile_file;
  bool is_sandbox = false;
  std::vector<std::string> allowed;
  std::vector<std::string> denied;
  uint64_t memory_limit = 0;
  uint64_t instruction_limit = 0;
  uint64_t time_limit = 0;
  std::vector<std::string> chunks;
  std::vector<std::string> script_and_arguments;
};

// Starts the host and runs the scripts. False if anything failed, which it has then reported.
bool Play(const Options& options);

// To standard error.
void Report(const char* message);

// Calls the function under its arguments on the stack, and reports any error with a traceback.
bool CallAndReport(lua_State* L, int argument_count, int result_count);

}  // namespace zmeta::player
