// Follows values through one script. The order of statements is ignored, so a variable has all that
// is assigned to it anywhere.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/check/flow/context.h"
#include "builder/tools/check/syntax/syntax.h"

namespace zmeta::check {

// For each global, how many places in all scripts assign to it.
using GlobalAssignments = std::map<std::string_view, int>;

class Walker {
 public:
  // It must not move, since the context's heap points into it.
  Walker(Context& context, const std::string& path, const SyntaxTree& tree,
         const GlobalAssignments& global_assignments);

  // A later walk starts from what earlier ones learnt, and replaces their findings.
  void Walk();

  ScriptNotes& notes() { return notes_; }

 private:
  struct Local {
    // If just one place assigns to it, this is all that there is to know. Otherwise `cell` has it.
    Value value;
    std::unique_ptr<Cell> cell;
    // Not null if functions are stored in it. It stands for a class that a call has made.
    std::unique_ptr<LuaTable> own_class;
    // As in Value. A parameter or a loop's variable is never a numeral or a constant.
    std::optional<std::string_view> unworded = "";
    // The script asks whether it is nil.
    bool is_tested = false;
    // The script asks for its `type`, so it expects values of other kinds too.
    bool is_of_any_kind = false;
    // xLua's `cast` changes its view.
    bool is_recast = false;
  };

  // walker_statements.cc

  void Execute(const Node& node);
  void Assign(const Node& targets, const Node& values);
  Value AsClassIfExtended(const Node& target, const Value& value);
  void Store(const Node& target, Value& value);
  void StoreField(const Node& target, Value& value);
  void StoreGlobal(std::string_view name, const Value& value);
  void Bind(const Node& locals, const Values& values);
  void Loop(const Node& loop);
  void Return(const Node& statement);
  void Enter(const Node& function, const Value& value);

  // walker_expressions.cc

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
  Value EvaluateKey(const Node& key);
  Value EvaluateFunction(const Node& function);
  Value EvaluateTable(const Node& constructor);
  Value EvaluateOperation(const Node& node, bool is_probe);
  // Applies the suffixes before `end`.
  Values EvaluateChain(const Node& chain, const Node* end, bool is_probe);
  Values EvaluateCall(const Node& call, const Value& subject);

  Context& context_;
  const SyntaxTree& tree_;
  const GlobalAssignments& global_assignments_;
  std::vector<Local> locals_;
  std::vector<LuaTable> tables_;
  std::vector<LuaFunction> functions_;
  LuaFunction body_;
  LuaFunction* running_ = &body_;
  // The tables among the arguments of the last call, of which one may be a new class's base.
  std::vector<Value> last_table_arguments_;
  ScriptNotes notes_;
};

}  // namespace zmeta::check
