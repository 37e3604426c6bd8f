// The command line of `zmeta`. A subcommand is one Add function here, which declares its options,
// and one Run function in commands.cc. CLI11 is slow to compile, so only this file has it.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "builder/cli/commands.h"
#include "platform/process.h"

namespace zmeta::cli {
namespace {

// Takes one value each time that it is given, so that it never swallows a positional argument.
template <typename Values>
void AddRepeatable(CLI::App& command, const char* name, const char* value_name, Values& values,
                   const char* help) {
  command.add_option(name, values, help)->type_name(value_name)->allow_extra_args(false);
}

void AddBuild(CLI::App& app, ExitCode& result) {
  const auto options = std::make_shared<writer::BuildOptions>();
  CLI::App& command = *app.add_subcommand("build", "Plan assemblies and all that they reference");
  command.add_option("INPUT", options->inputs, "An assembly, or a folder of them")
      ->type_name("")
      ->required();
  command.add_option("-o,--output", options->output, "The folder of plans")
      ->type_name("DIR")
      ->required();
  command.add_option("--pack", options->pack, "Also write the folder's plans as one file")
      ->type_name("FILE");
  command.add_option("--set-id-file", options->set_id_file, "Write the plans' set id here")
      ->type_name("FILE");
  AddRepeatable(command, "-r,--references", "DIR", options->reference_folders,
                "Also look here for referenced assemblies");
  command.add_flag_callback(
      "--no-system-references", [options] { options->system_references = false; },
      "Do not look in the installed Mono's class library");
  AddRepeatable(command, "--rules", "FILE.xml", options->rule_files,
                "Aliases, marshal rules, extension classes or xLua's lists");
  command.add_option("--stripped", options->stripped_folder, "The Player's stripped assemblies")
      ->check([](const std::string& value) {
        return value.empty() ? "the folder's name is empty" : "";
      })
      ->type_name("DIR");
  AddRepeatable(command, "--include", "PATTERN", options->include,
                "Expose only the assemblies, types and Type.Members that match");
  AddRepeatable(command, "--exclude", "PATTERN", options->exclude, "Hide what matches");
  command.add_flag("--strict", options->strict, "Fail if anything in an INPUT is left out");
  command.add_flag("--force", options->force, "Rewrite plans that are up to date, too");
  command.callback([options, &result] { result = RunBuild(*options); });
}

void AddStamp(CLI::App& app, ExitCode& result) {
  const auto options = std::make_shared<writer::StampOptions>();
  CLI::App& command =
      *app.add_subcommand("stamp", "Make an IL2CPP Player refuse the plans of other builds");
  command.add_option("INPUT", options->inputs, "An assembly of the Player, or a folder of them")
      ->type_name("")
      ->required();
  command.add_option("--into", options->zlua_dll, "The ZLua.dll that the Player will have")
      ->type_name("ZLua.dll")
      ->required();
  command.callback([options, &result] { result = RunStamp(*options); });
}

void AddInspect(CLI::App& app, ExitCode& result) {
  const auto options = std::make_shared<tools::InspectOptions>();
  CLI::App& command = *app.add_subcommand("inspect", "Show what a plan holds and what it left out");
  command.add_option("PLAN", options->plan, "A .zmeta file")->type_name("")->required();
  command.add_option("TYPE", options->type, "Show the members of the type with this full name")
      ->type_name("");
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options, &result] { result = RunInspect(*options); });
}

void AddVerify(CLI::App& app, ExitCode& result) {
  const auto paths = std::make_shared<std::vector<std::filesystem::path>>();
  CLI::App& command = *app.add_subcommand("verify", "Check that plans are whole and fit together");
  command.add_option("PLAN_OR_DIR", *paths, "A .zmeta file, a folder of them, or a pack")
      ->type_name("")
      ->required();
  command.callback([paths, &result] { result = RunVerify(*paths); });
}

// Returns the option that names the scripts.
CLI::Option* AddScriptOptions(CLI::App& command, ScriptOptions& options) {
  command.add_option("--plans", options.plans, "The folder of plans")->type_name("DIR")->required();
  AddRepeatable(command, "--skip", "PATTERN", options.skipped,
                "Leave out the scripts whose paths match");
  return command.add_option("SCRIPT_OR_DIR", options.scripts, "A Lua script, or a folder of them")
      ->type_name("");
}

void AddCheck(CLI::App& app, ExitCode& result) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App& command = *app.add_subcommand("check", "Find mistakes in scripts without running them");
  AddScriptOptions(command, *options)->required();
  command.add_option("--sarif", options->sarif, "Also write the findings in this format, for CI")
      ->type_name("FILE");
  command.callback([options, &result] { result = RunCheck(*options); });
}

void AddLinkXml(CLI::App& app, ExitCode& result) {
  const auto options = std::make_shared<LinkXmlOptions>();
  CLI::App& command = *app.add_subcommand("link-xml", "Tell Unity's linker what scripts use");
  AddScriptOptions(command, *options);
  AddRepeatable(command, "--usage", "FILE", options->usage_files, "What --record-usage wrote");
  AddRepeatable(command, "--keep", "PATTERN", options->kept,
                "Keep the assemblies, types and Type.Members that match");
  command.add_flag("--exact", options->is_exact,
                   "Keep nothing by its name alone, for the smallest Player");
  command.add_option("-o,--output", options->output, "The file to write")
      ->type_name("link.xml")
      ->required();
  command.callback([options, &result] {
    if (options->scripts.empty() && options->usage_files.empty() && options->kept.empty()) {
      throw CLI::RequiredError("SCRIPT_OR_DIR or --usage or --keep");
    }
    result = RunLinkXml(*options);
  });
}

void AddDialect(CLI::App& command, DialectName& dialect) {
  const auto choose = [&dialect](const std::string& name) {
    dialect = name == "xlua" ? DialectName::kXLua : DialectName::kZLua;
  };
  command.add_option_function<std::string>("--dialect", choose, "The scripts' dialect")
      ->type_name("")
      ->check(CLI::IsMember({"zlua", "xlua"}));
}

void AddDiff(CLI::App& app, ExitCode& result) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App& command = *app.add_subcommand("diff", "Show what Lua gains and loses with new plans");
  command.add_option("OLD_DIR", options->old_plans, "The plans that scripts work with")
      ->type_name("")
      ->required();
  command.add_option("NEW_DIR", options->new_plans, "The plans that replace them")
      ->type_name("")
      ->required();
  command.add_flag("--json", options->json, "Print JSON");
  AddDialect(command, options->dialect);
  command.callback([options, &result] { result = RunDiff(*options); });
}

void AddStubs(CLI::App& app, ExitCode& result) {
  const auto options = std::make_shared<tools::stubs::Options>();
  CLI::App& command = *app.add_subcommand("stubs", "Write annotations for lua-language-server");
  command.add_option("PLAN_DIR", options->plans, "A folder of plans")->type_name("")->required();
  command.add_option("-o,--output", options->output, "The folder of stubs")
      ->type_name("DIR")
      ->required();
  AddRepeatable(command, "--docs", "DIR", options->doc_folders,
                "Also look here for XML documentation files");
  AddDialect(command, options->dialect);
  command.callback([options, &result] { result = RunStubs(*options); });
}

ExitCode Run(const std::vector<std::string>& arguments) {
  CLI::App app("Makes and examines the binding plans through which Lua calls C#.", "zmeta");
  app.require_subcommand(0, 1);
  ExitCode result = kSuccess;
  AddBuild(app, result);
  AddStamp(app, result);
  AddInspect(app, result);
  AddVerify(app, result);
  AddCheck(app, result);
  AddLinkXml(app, result);
  AddDiff(app, result);
  AddStubs(app, result);
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));  // Last first.
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kWrongUsage;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return kWrongUsage;
  }
  return result;
}

}  // namespace
}  // namespace zmeta::cli

int main(int argc, char** argv) {
  try {
    zmeta::PrepareConsole();
    return zmeta::cli::Run(zmeta::ProgramArguments(argc, argv));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "zmeta: %s\n", error.what());
    return zmeta::cli::kFailure;
  }
}
