// Follows values through one script. The order of statements is ignored: a variable is followed
// only if one place alone gives it a value, and is unknown otherwise.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "builder/tools/check/flow/context.h"
#include "builder/tools/check/syntax/syntax.h"

namespace zmeta::check {

// For each global, how many places in all scripts assign to it.
using GlobalAssignments = std::map<std::string_view, int>;

class Walker {
 public:
  Walker(Context& context, const SyntaxTree& tree, const GlobalAssignments& global_assignments);

  // A later walk starts from what earlier ones learnt, and replaces their findings.
  void Walk();

  const ScriptNotes& notes() const { return notes_; }

 private:
  struct Local {
    Value value;
    // For a function whose only use is as an argument, what that call made of it.
    Value callback;
    // As in Value. A parameter or a loop's variable is never a numeral or a constant.
    std::optional<std::string_view> unworded = "";
    // The script asks whether it is nil.
    bool is_tested = false;
    // xLua's `cast` changes its view.
    bool is_recast = false;
  };

  void Execute(const Node& node);
  void Assign(const Node& targets, const Node& values);
  void Store(const Node& target, Value& value);
  void Bind(const Node& locals, const Values& values);
  void Loop(const Node& loop);
  void Enter(const Node& function, const Value& value);

  // With `is_probe`, the script only asks whether the value is nil. A function's body is not
  // entered, and methods are not counted as used.
  Value Peek(const Node& node, bool is_probe = false);
  // For a value that goes where it cannot be followed.
  Value Evaluate(const Node& node, bool is_probe = false);
  void Release(const Node& node, const Value& value);
  // Appends one value, or all the results of a call that ends a list.
  void Append(const Node& node, bool is_probe, Values& values);

  std::optional<std::string_view> Unworded(const Node& node) const;

  Value ReadGlobal(std::string_view name);
  Value EvaluateOperation(const Node& node, bool is_probe);
  // Applies the suffixes before `end`.
  Values EvaluateChain(const Node& chain, const Node* end, bool is_probe);
  Values EvaluateCall(const Node& call, const Value& subject);

  Context& context_;
  const SyntaxTree& tree_;
  const GlobalAssignments& global_assignments_;
  std::vector<Local> locals_;
  ScriptNotes notes_;
};

}  // namespace zmeta::check
