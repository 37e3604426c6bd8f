// The command line of zmeta-player.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>

#include "runtime/player/player.h"

namespace zmeta::player {
namespace {

constexpr int kWrongUsage = 2;

void AddSandboxOptions(CLI::App& app, Options& options) {
  CLI::Option* sandbox = app.add_flag("--sandbox", options.is_sandbox,
                                      "Run scripts as mods, which can use only what is allowed");
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return app.add_option(name, value, help)
        ->type_name(type)
        ->allow_extra_args(false)
        ->needs(sandbox);
  };
  add("--allow", options.allowed, "PATTERN", "Let them use these assemblies, types or members");
  add("--deny", options.denied, "PATTERN", "But not these");
  const CLI::Range positive(int64_t{1}, INT64_MAX, "");
  add("--memory-limit", options.memory_limit, "BYTES", "By default 32 MiB")->check(positive);
  add("--instruction-limit", options.instruction_limit, "N", "For each call. By default 10 million")
      ->check(positive);
  add("--time-limit", options.time_limit, "MS", "For each call. By default 5000")->check(positive);
}

int Main(int argc, char** argv) {
  Options options;
  options.program = argv[0];
  CLI::App app("Runs Lua scripts that use C#. With no script and no -e, it is a REPL.",
               "zmeta-player");
  app.add_option("--plans", options.plans, "The folder or the pack that `zmeta build` wrote")
      ->type_name("DIR")
      ->required();
  CLI::Option* references =
      app.add_option("-r,--references", options.assembly_folders, "A folder of assemblies for Mono")
          ->check(CLI::ExistingDirectory)
          ->type_name("DIR")
          ->allow_extra_args(false);
  const auto not_empty = [](const std::string& value) {
    return value.empty() ? "the name is empty" : "";
  };
  CLI::Option* mono = app.add_option("--mono", options.mono_library,
                                     "Run on this Mono, such as Unity's libmonobdwgc-2.0.so")
                          ->check(not_empty)
                          ->type_name("LIBRARY");
  CLI::Option* library = app.add_option("--il2cpp", options.il2cpp_library,
                                        "Run on a Player's GameAssembly.so, not on Mono")
                             ->check(not_empty)
                             ->type_name("LIBRARY")
                             ->excludes(references, mono);
  CLI::Option* data =
      app.add_option("--il2cpp-data", options.il2cpp_data, "That Player's il2cpp_data folder")
          ->type_name("DIR");
  library->needs(data);
  data->needs(library);
  app.add_option("--set-id", options.set_id, "Refuse plans with any other set id")->type_name("ID");
  app.add_option("--dialect", options.dialect, "What scripts see: zlua, the default, or xlua")
      ->check(CLI::IsMember({"zlua", "xlua"}))
      ->type_name("NAME");
  app.add_option("--record-usage", options.usage_file,
                 "Add what scripts use to this file, for `zmeta link-xml`")
      ->type_name("FILE");
  app.add_flag("--stats", options.prints_statistics,
               "At the end, print where the time of first uses went");
  CLI::Option* debug_port =
      app.add_option("--debug-port", options.debug_port,
                     "Let a debugger attach at 127.0.0.1. 0 takes any free port")
          ->check(CLI::Range(0, UINT16_MAX))
          ->type_name("N");
  app.add_flag("--debug-wait", options.waits_for_debugger,
               "Run no script until a debugger has attached")
      ->needs(debug_port);
  app.add_option("--profile", options.profile_file,
                 "Print what costs the most, and write a profile for speedscope")
      ->check(not_empty)
      ->type_name("FILE");
  AddSandboxOptions(app, options);
  app.add_option("-e", options.chunks, "Run this Lua code, before any script")
      ->type_name("CODE")
      ->allow_extra_args(false);
  const CLI::Option* script =
      app.add_option("SCRIPT", options.script_and_arguments,
                     "A Lua file, or - for standard input, then its arguments")
          ->type_name("");
  app.positionals_at_end();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }
  // CLI11 reads a word such as [a,b] as a list, but the script must get its words unchanged.
  const auto word_count = std::count(app.parse_order().begin(), app.parse_order().end(), script);
  options.script_and_arguments.assign(argv + argc - word_count, argv + argc);
  return Play(options) ? 0 : 1;
}

}  // namespace
}  // namespace zmeta::player

int main(int argc, char** argv) {
  try {
    return zmeta::player::Main(argc, argv);
  } catch (const std::exception& error) {
    zmeta::player::Report(error.what());
    return 1;
  }
}
