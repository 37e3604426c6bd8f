// Reads a game's scripts without running them: what is wrong in them, and what they use.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "builder/tools/check/flow/walker.h"
#include "builder/tools/check/script_files.h"

namespace zmeta::check {

struct Finding {
  enum class Kind : uint8_t {
    kSyntax,    // Nothing else is known about such a script.
    kEncoding,  // No C# name matches a string of such a script.
    kUse,
    kName,  // It was judged by a member's name alone.
    kNote,  // No mistake, but a line that keeps some from being found.
  };

  // "file:line: message"
  std::string Text() const;

  Kind kind;
  const Script* script;
  uint32_t line;
  std::string message;
};

// The scripts are taken to share one Lua state, and must outlive this. Any bytes are safe as a
// source; only a faulty plan makes it throw.
class Analysis {
 public:
  Analysis(TypeIndex& index, std::span<const Script> scripts);

  // By script, and then by line.
  const std::vector<Finding>& findings() const { return findings_; }

  // Of the uses of members that may reach C#, how many were followed to a type, and how many not.
  size_t followed_count() const { return followed_count_; }
  size_t unfollowed_count() const { return unfollowed_count_; }

  // It has what the scripts use, and the names that they mention.
  Context& context() { return context_; }

 private:
  struct Parsed {
    const Script& script;
    std::unique_ptr<SyntaxTree> tree{};
    std::optional<Walker> walker{};
  };

  void ParseAll(std::span<const Script> scripts);
  void WalkAll();
  void CollectFindings();
  void MentionWordsOf(std::string_view bytecode);

  Context context_;
  GlobalAssignments global_assignments_;
  std::deque<Parsed> parsed_;
  std::vector<Finding> findings_;
  size_t followed_count_ = 0;
  size_t unfollowed_count_ = 0;
};

}  // namespace zmeta::check
