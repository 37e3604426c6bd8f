#include "builder/tools/check/analysis.h"

#include <deque>
#include <memory>
#include <string_view>
#include <utility>

#include "builder/tools/check/flow/walker.h"
#include "builder/tools/check/syntax/parser.h"

namespace zmeta::check {
namespace {

// Each walk can follow a global through one more script that was given in the wrong order.
constexpr int kMaxWalks = 6;

constexpr char kMisencoded[] =
    "a string is not UTF-8, so C# would get U+FFFD for its characters; save the file as UTF-8";

std::string Locate(const Script& script, uint32_t line, const std::string& message) {
  return script.name + ':' + std::to_string(line) + ": " + message;
}

}  // namespace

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

  Analysis analysis{{}, {}, {}, {}, std::move(context.usage)};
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
    auto findings = notes.findings;
    // One finding is enough, since saving the file again mends all of its strings.
    for (const uint32_t line : trees[i]->misencoded_lines) {
      if (trees[i]->silenced_lines.contains(line)) continue;
      findings.emplace(line, kMisencoded);
      analysis.misencodings.push_back(Locate(scripts[i], line, kMisencoded));
      break;
    }
    for (const auto& [line, message] : findings) {
      if (trees[i]->silenced_lines.contains(line)) continue;
      analysis.findings.push_back(Locate(scripts[i], line, message));
    }
  }
  return analysis;
}

}  // namespace zmeta::check
