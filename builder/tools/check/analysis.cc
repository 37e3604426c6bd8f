#include "builder/tools/check/analysis.h"

#include <deque>
#include <memory>
#include <set>
#include <string_view>
#include <utility>

#include "builder/tools/check/flow/walker.h"
#include "builder/tools/check/syntax/parser.h"
#include "platform/mapped_file.h"
#include "platform/text.h"

namespace zmeta::check {
namespace {

// Unity imports a script as a text asset only under the last two endings.
bool IsScript(const std::filesystem::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  return (name.ends_with(".lua") || name.ends_with(".lua.txt") || name.ends_with(".lua.bytes")) &&
         entry.is_regular_file();
}

// Whether `---@meta` is among the opening comments. Such a file describes globals and is never run.
bool IsStub(std::string_view source) {
  source = WithoutByteOrderMark(source);
  size_t start = 0;
  while ((start = source.find_first_not_of(" \t\r\n", start)) != std::string_view::npos) {
    const size_t end = source.find('\n', start);
    const std::string_view line = source.substr(start, end - start);
    if (!line.starts_with("--")) break;
    if (line.substr(0, line.find_first_of(" \t\r")) == "---@meta") return true;
    start = end;
  }
  return false;
}

// Each walk can follow a global through one more script that was given in the wrong order.
constexpr int kMaxWalks = 6;

std::string Locate(const Script& script, uint32_t line, const std::string& message) {
  return script.name + ':' + std::to_string(line) + ": " + message;
}

}  // namespace

std::vector<Script> ReadScripts(std::span<const std::filesystem::path> paths) {
  std::vector<Script> scripts;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& path : paths) {
    std::set<std::filesystem::path> files;
    if (std::filesystem::is_directory(path)) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
        if (IsScript(entry)) files.insert(entry.path());
      }
    } else {
      files.insert(path);
    }
    for (const std::filesystem::path& name : files) {
      const MappedFile file(name);
      if (!seen.insert(std::filesystem::canonical(name)).second) continue;
      Script script{name.string(), {file.bytes().begin(), file.bytes().end()}};
      if (!IsStub(script.source)) scripts.push_back(std::move(script));
    }
  }
  return scripts;
}

Analysis Analyze(TypeIndex& index, std::span<const Script> scripts) {
  std::vector<std::unique_ptr<SyntaxTree>> trees(scripts.size());
  std::vector<std::string> syntax_errors(scripts.size());
  GlobalAssignments global_assignments;
  Context context(index);
  std::deque<Walker> walkers;
  for (size_t i = 0; i < scripts.size(); ++i) {
    try {
      trees[i] = Parse(scripts[i].source);
      for (const std::string_view name : trees[i]->assigned_globals) ++global_assignments[name];
      walkers.emplace_back(context, *trees[i], global_assignments);
    } catch (const SyntaxError& error) {
      syntax_errors[i] = Locate(scripts[i], error.line(), error.what());
    }
  }

  // The first walk learns how each script uses its locals, so there are always two.
  for (int walk = 1; walk <= kMaxWalks; ++walk) {
    const Knowledge before = context.knowledge;
    context.usage = {};
    for (Walker& walker : walkers) walker.Walk();
    context.knowledge.computed_names = std::exchange(context.new_computed_names, {});
    if (walk > 1 && context.knowledge == before) break;
  }

  Analysis analysis{{}, {}, {}, std::move(context.usage)};
  auto walker = walkers.begin();
  for (size_t i = 0; i < scripts.size(); ++i) {
    if (trees[i] == nullptr) {
      analysis.findings.push_back(syntax_errors[i]);
      if (analysis.first_syntax_error.empty()) analysis.first_syntax_error = syntax_errors[i];
      continue;
    }
    const ScriptNotes& notes = (walker++)->notes();
    for (const auto& [line, message] : notes.blind_spots) {
      if (trees[i]->silenced_lines.contains(line)) continue;
      analysis.notes.push_back(Locate(scripts[i], line, "note: " + message));
    }
    for (const auto& [line, message] : notes.findings) {
      if (trees[i]->silenced_lines.contains(line)) continue;
      analysis.findings.push_back(Locate(scripts[i], line, message));
    }
  }
  return analysis;
}

}  // namespace zmeta::check
