#include "builder/tools/check/analysis.h"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <utility>

#include "builder/tools/check/doubts.h"
#include "builder/tools/check/syntax/parser.h"
#include "platform/error.h"
#include "schema/model/operators.h"

namespace zmeta::check {
namespace {

// Each walk follows a value through at least one more field, parameter or result. What would take
// more walks stays a guess, or unknown.
constexpr int kMaxWalks = 6;

constexpr char kMisencoded[] =
    "a string is not UTF-8, so C# would get U+FFFD for its characters; save the file as UTF-8";

}  // namespace

std::string Finding::Text() const {
  return Concat(script->name, ":", line, ": ", kind == Kind::kNote ? "note: " : "", message);
}

Analysis::Analysis(TypeIndex& index, std::span<const Script> scripts) : context_(index) {
  ParseAll(scripts);
  WalkAll();
  CollectFindings();
  for (const Script& script : scripts) {
    if (script.source.starts_with("\x1BL")) MentionWordsOf(script.source);
  }
}

void Analysis::ParseAll(std::span<const Script> scripts) {
  for (const Script& script : scripts) {
    try {
      std::unique_ptr<SyntaxTree> tree = Parse(script.source);
      for (const std::string_view name : tree->assigned_globals) ++global_assignments_[name];
      Parsed& parsed = parsed_.emplace_back(Parsed{script, std::move(tree)});
      parsed.walker.emplace(context_, script.name, *parsed.tree, global_assignments_);
    } catch (const SyntaxError& error) {
      findings_.push_back({Finding::Kind::kSyntax, &script, error.line(), error.what()});
    }
  }
}

// The first walk learns how each script uses its locals, so there are always two.
void Analysis::WalkAll() {
  for (int walk = 1; walk <= kMaxWalks; ++walk) {
    const Knowledge before = context_.knowledge;
    context_.usage = {};
    context_.mentions.clear();
    context_.targets_of_unknowns.clear();
    for (Parsed& parsed : parsed_) parsed.walker->Walk();
    context_.knowledge.computed_names = std::exchange(context_.new_computed_names, {});
    if (!context_.heap.Settle() && walk > 1 && context_.knowledge == before) break;
  }
}

void Analysis::CollectFindings() {
  Doubts doubts(context_);
  for (Parsed& parsed : parsed_) {
    const auto add = [&](Finding::Kind kind, uint32_t line, const std::string& message) {
      const bool is_heard = !parsed.tree->silenced_lines.contains(line);
      if (is_heard) findings_.push_back({kind, &parsed.script, line, message});
      return is_heard;
    };
    const ScriptNotes& notes = parsed.walker->notes();
    for (const auto& [line, message] : notes.blind_spots) add(Finding::Kind::kNote, line, message);
    for (const auto& [line, message] : notes.findings) add(Finding::Kind::kUse, line, message);
    // One finding is enough, since saving the file again mends all of its strings.
    for (const uint32_t line : parsed.tree->misencoded_lines) {
      if (add(Finding::Kind::kEncoding, line, kMisencoded)) break;
    }
    followed_count_ += notes.followed_use_count;
    for (const DoubtfulUse& use : notes.doubtful_uses) {
      unfollowed_count_ += doubts.IsUnfollowed(use) ? 1 : 0;
      if (const auto message = doubts.Judge(use)) add(Finding::Kind::kName, use.line, *message);
    }
  }
  const auto place_and_text = [](const Finding& finding) {
    return std::tie(finding.script, finding.line, finding.message);
  };
  std::ranges::sort(findings_, {}, place_and_text);
  const auto are_same = [&](const Finding& a, const Finding& b) {
    return place_and_text(a) == place_and_text(b);
  };
  findings_.erase(std::unique(findings_.begin(), findings_.end(), are_same), findings_.end());
}

// Bytecode cannot be followed, but it has each name and string as it was written.
void Analysis::MentionWordsOf(std::string_view bytecode) {
  const auto is_printable = [](char c) { return c >= ' ' && c <= '~'; };
  for (auto start = bytecode.begin(); start != bytecode.end();) {
    const auto end = std::find_if_not(start, bytecode.end(), is_printable);
    context_.mentions[{start, end}].is_text = true;
    start = std::find_if(end, bytecode.end(), is_printable);
  }
  for (const Operator& each : kOperators) ++context_.mentions[each.method].reads;
  for (const std::string_view indexer : {"get_Item", "set_Item"})
    ++context_.mentions[indexer].reads;
  context_.knowledge.uses_xlua |= context_.mentions.contains("CS");
  if (context_.knowledge.uses_xlua) context_.index.ShowNonPublic();
}

}  // namespace zmeta::check
