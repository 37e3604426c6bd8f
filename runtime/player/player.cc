#include "runtime/player/player.h"

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <clocale>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <lua.hpp>
#include <thread>
#include <utility>

#include "runtime/api/zmeta.h"
#include "runtime/encoding_hint.h"
#include "runtime/player/repl.h"

namespace zmeta::player {
namespace {

using Clock = std::chrono::steady_clock;

struct Milestones {
  Clock::time_point start = Clock::now();
  Clock::time_point host_started;
  Clock::time_point opened;
};

bool Succeeded(zmeta_status status) {
  if (status != ZMETA_OK) Report(zmeta_last_error());
  return status == ZMETA_OK;
}

// Mono ignores the signal, for its sockets' sake, and Lua ignores a failed `print`.
void EndIfOutputIsClosed(int signal) {
  pollfd output{STDOUT_FILENO, 0, 0};
  if (poll(&output, 1, 0) > 0 && (output.revents & POLLERR) != 0) _exit(128 + signal);
}

bool StartHost(const Options& options) {
  if (!options.il2cpp_library.empty()) {
    // The loader would look for a bare name everywhere but in the current folder.
    const std::string library = std::filesystem::absolute(options.il2cpp_library).string();
    return Succeeded(zmeta_start_il2cpp(library.c_str(), options.il2cpp_data.c_str()));
  }
  std::vector<const char*> folders;
  folders.reserve(options.assembly_folders.size());
  for (const std::string& folder : options.assembly_folders) folders.push_back(folder.c_str());
  return Succeeded(
      options.mono_library.empty()
          ? zmeta_start_mono(folders.data(), folders.size())
          : zmeta_start_mono_library(options.mono_library.c_str(), folders.data(), folders.size()));
}

// The port is told before the wait, since the user may not know it.
bool StartDebugger(const Options& options) {
  int port = *options.debug_port;
  if (!Succeeded(zmeta_start_debugger(nullptr, &port, 0))) return false;
  Report(("the debugger listens at 127.0.0.1:" + std::to_string(port)).c_str());
  return !options.waits_for_debugger || Succeeded(zmeta_start_debugger(nullptr, &port, INFINITY));
}

// The state of `--profile`, until its profile is written.
zmeta_state* profiled_state = nullptr;

bool FinishProfile() {
  if (profiled_state == nullptr) return true;
  const char* report = nullptr;
  if (!Succeeded(zmeta_stop_profiler(std::exchange(profiled_state, nullptr), &report)))
    return false;
  std::fflush(stdout);
  std::fputs(report, stderr);
  return true;
}

bool StartProfile(zmeta_state* state, const Options& options) {
  if (options.profile_file.empty()) return true;
  if (!Succeeded(zmeta_start_profiler(state, options.profile_file.c_str()))) return false;
  profiled_state = state;
  std::atexit([] { FinishProfile(); });  // A script may end by os.exit.
  return true;
}

// `status` is that of loading the chunk.
bool RunChunk(lua_State* L, int status, const std::vector<std::string>& arguments = {}) {
  if (status != LUA_OK || lua_checkstack(L, static_cast<int>(arguments.size()) + 1) == 0) {
    std::string message = status != LUA_OK ? lua_tostring(L, -1) : "too many arguments";
    Report(message.append(EncodingHint(message)).c_str());
    return false;
  }
  for (const std::string& argument : arguments) lua_pushstring(L, argument.c_str());
  return CallAndReport(L, static_cast<int>(arguments.size()), 0);
}

// As in the stock interpreter, the script is at 0 and the program before it.
void SetArg(lua_State* L, const Options& options) {
  lua_newtable(L);
  lua_Integer index = options.script_and_arguments.empty() ? 0 : -1;
  lua_pushstring(L, options.program.c_str());
  lua_rawseti(L, -2, index);
  for (const std::string& word : options.script_and_arguments) {
    lua_pushstring(L, word.c_str());
    lua_rawseti(L, -2, ++index);
  }
  lua_setglobal(L, "arg");
}

bool RunScripts(zmeta_state* state, const Options& options) {
  lua_State* L = zmeta_lua(state);
  SetArg(L, options);
  const char* mode = options.is_sandbox ? "t" : nullptr;
  for (const std::string& chunk : options.chunks) {
    if (!RunChunk(L, luaL_loadbufferx(L, chunk.data(), chunk.size(), "=(command line)", mode)))
      return false;
  }
  const std::vector<std::string>& words = options.script_and_arguments;
  if (words.empty()) {
    if (options.chunks.empty()) RunRepl(state);
    return true;
  }
  const char* file = words.front() == "-" ? nullptr : words.front().c_str();
  return RunChunk(L, luaL_loadfilex(L, file, mode), {words.begin() + 1, words.end()});
}

std::string JoinLines(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text.append(line).append("\n");
  return text;
}

// A coroutine that fails does not stop the others.
bool TickUntilNoneWaits(zmeta_state* state) {
  for (bool succeeded = true;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    size_t waiting = 0;
    succeeded &= Succeeded(zmeta_tick(state, &waiting));
    if (waiting == 0) return succeeded;
  }
}

void PrintStatistics(zmeta_state* state, const Milestones& times) {
  using std::chrono::nanoseconds;
  const nanoseconds running = Clock::now() - times.opened;
  zmeta_statistics done{};
  done.size = sizeof done;
  zmeta_get_statistics(state, &done);
  const auto print = [](const char* phase, nanoseconds time, const std::string& detail = "") {
    std::fprintf(stderr, "%-20s %9.3f ms%s\n", phase,
                 std::chrono::duration<double, std::milli>(time).count(),
                 detail.empty() ? "" : ("   " + detail).c_str());
  };
  const nanoseconds mapping(done.mapping_nanoseconds);
  const nanoseconds binding(done.binding_nanoseconds);
  const nanoseconds wiring(done.wiring_nanoseconds);
  using std::to_string;
  std::fflush(stdout);
  print("start the host", times.host_started - times.start);
  print("create environment", times.opened - times.host_started);
  print("open plans", mapping,
        to_string(done.plans_mapped) + " mapped, " + to_string(done.bytes_mapped / 1024) +
            " KiB, with loading their assemblies");
  print("bind types", binding, to_string(done.types_bound) + " bound");
  print("wire members", wiring,
        to_string(done.members_wired) + " wired, with any compiling by the host");
  print("run Lua and C#", running - mapping - binding - wiring);
}

}  // namespace

void Report(const char* message) {
  std::fflush(stdout);
  std::fprintf(stderr, "zmeta-player: %s\n", message);
}

bool CallAndReport(lua_State* L, int argument_count, int result_count) {
  zmeta_begin_call(L);
  const int handler = lua_gettop(L) - argument_count;
  lua_pushcfunction(L, zmeta_explain_error);
  lua_insert(L, handler);
  const bool succeeded = lua_pcall(L, argument_count, result_count, handler) == LUA_OK;
  lua_remove(L, handler);
  if (!succeeded) {
    Report(lua_tostring(L, -1));
    lua_pop(L, 1);
  }
  return succeeded;
}

bool Play(const Options& options) {
  Milestones times;
  std::setlocale(LC_CTYPE, "");  // For the encoding of C#'s console, and for the REPL's editor.
  if (!StartHost(options)) return false;
  std::signal(SIGPIPE, EndIfOutputIsClosed);
  if (options.debug_port && !StartDebugger(options)) return false;
  times.host_started = Clock::now();

  zmeta_options settings{};
  settings.size = sizeof settings;
  if (std::filesystem::is_regular_file(options.plans)) {
    settings.pack_source = ZMETA_PACK_PATH;
    settings.pack_path = options.plans.c_str();
  } else {
    settings.plan_folder = options.plans.c_str();
  }
  if (!options.set_id.empty()) settings.set_id = options.set_id.c_str();
  settings.dialect = options.dialect == "xlua" ? ZMETA_DIALECT_XLUA : ZMETA_DIALECT_ZLUA;
  if (!options.usage_file.empty()) settings.usage_file = options.usage_file.c_str();
  settings.measure_times = options.prints_statistics ? 1 : 0;
  const std::string allowed = JoinLines(options.allowed);
  const std::string denied = JoinLines(options.denied);
  if (options.is_sandbox) {
    settings.sandbox = 1;
    settings.sandbox_allow = allowed.c_str();
    settings.sandbox_deny = denied.c_str();
    settings.memory_limit = options.memory_limit;
    settings.instruction_limit = options.instruction_limit;
    settings.time_limit = options.time_limit;
  }
  zmeta_state* state = zmeta_open(&settings);
  if (state == nullptr) return Succeeded(ZMETA_FAILED);
  times.opened = Clock::now();

  bool succeeded =
      StartProfile(state, options) && RunScripts(state, options) && TickUntilNoneWaits(state);
  succeeded &= FinishProfile();
  if (options.prints_statistics) PrintStatistics(state, times);
  zmeta_stop_debugger();
  return Succeeded(zmeta_close(state)) && succeeded;
}

}  // namespace zmeta::player
