#include "builder/tools/check/analysis.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <set>

#include "builder/tools/check/parser.h"
#include "builder/tools/check/walker.h"

namespace zmeta::check {
namespace {

// Each walk can follow a global through one more script that was given in the wrong order.
constexpr int kMaxWalks = 6;

// Unity imports a script as a text asset only under the last two endings.
bool IsScript(const std::filesystem::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  return (name.ends_with(".lua") || name.ends_with(".lua.txt") || name.ends_with(".lua.bytes")) &&
         entry.is_regular_file();
}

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
      scripts.push_back({name.string(), {file.bytes().begin(), file.bytes().end()}});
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
    if (walk > 1 && context.knowledge == before) break;
  }

  Analysis analysis{{}, std::move(context.usage)};
  auto walker = walkers.begin();
  for (size_t i = 0; i < scripts.size(); ++i) {
    if (trees[i] == nullptr) {
      analysis.findings.push_back({syntax_errors[i], true});
      continue;
    }
    for (const auto& [line, message] : (walker++)->notes().findings) {
      if (trees[i]->silenced_lines.contains(line)) continue;
      analysis.findings.push_back({Locate(scripts[i], line, message), false});
    }
  }
  return analysis;
}

}  // namespace zmeta::check
