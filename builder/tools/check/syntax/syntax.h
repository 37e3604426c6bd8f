// A Lua chunk, reduced to what the analysis needs: control flow is gone, and names are resolved.
// Runs of suffixes and of operators are flat lists, so a tree is never much deeper than
// kMaxNesting and may be walked recursively.
#pragma once

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace zmeta::check {

// Lua's own limit, so nothing that it loads is refused.
inline constexpr int kMaxNesting = 200;

// Each comment lists the children.
enum class NodeKind : uint8_t {
  kNil,
  kBoolean,
  kNumber,
  kString,
  kVararg,
  kLocal,
  kGlobal,
  kOpaque,       // A free name in the scope of a local `_ENV`.
  kList,         // Statements or expressions.
  kTable,        // A value or a kEntry for each item.
  kEntry,        // A key and a value.
  kFunction,     // A list of parameters, and a body.
  kParentheses,  // An expression.
  kUnary,        // An operand.
  kOperation,    // An operand, then each kBinary that is applied to it in turn.
  kBinary,       // The right operand.
  kChain,        // An expression, then each kIndex, kCall or kMethodCall that is applied in turn.
  kIndex,        // A key.
  kCall,         // Arguments.
  kMethodCall,   // Arguments.
  kCondition,    // An expression.
  kReturn,       // Expressions.
  kAssignment,   // A list of targets, and one of values. Local declarations are these too.
  kForIn,        // A list of locals, one of values, and a body.
};

struct Node {
  void Append(Node* child) {
    (last != nullptr ? last->next : first) = child;
    last = child;
  }
  // Whether it may stand for any number of values at the end of a list.
  bool is_multiple() const {
    return kind == NodeKind::kVararg ||
           (kind == NodeKind::kChain && last->kind != NodeKind::kIndex);
  }

  NodeKind kind;
  uint32_t line;
  // A name, an operator, a numeral or a string's bytes.
  std::string_view text;
  // A kLocal's index in `variables`. A kTable or a kFunction has its number among those of its
  // kind.
  uint32_t variable = 0;
  Node* first = nullptr;
  Node* last = nullptr;
  Node* next = nullptr;
};

struct Variable {
  // How many places give it a value other than nil, its declaration included.
  uint32_t assignments = 0;
  bool is_given_nil = false;
  bool is_constant = false;
  bool is_closed = false;
};

// It points into the source, which must outlive it.
struct SyntaxTree {
  const Node* root = nullptr;
  std::vector<Variable> variables;
  uint32_t table_count = 0;
  uint32_t function_count = 0;
  // Once for each place that assigns to it.
  std::vector<std::string_view> assigned_globals;
  std::set<uint32_t> silenced_lines;
  // Where a string ends whose source is not UTF-8. Bytes that are written as escapes do not count.
  std::set<uint32_t> misencoded_lines;
  std::deque<Node> nodes;
  std::deque<std::string> strings;
};

class SyntaxError : public std::runtime_error {
 public:
  SyntaxError(uint32_t line, const std::string& message)
      : std::runtime_error(message), line_(line) {}

  uint32_t line() const { return line_; }

 private:
  uint32_t line_;
};

// Text from a script, fit for a message of one line.
inline std::string Quote(std::string_view text) {
  constexpr size_t kMaxLength = 200;
  std::string shown(text.substr(0, kMaxLength));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' '; }, '?');
  return '\'' + shown + (text.size() > kMaxLength ? "...'" : "'");
}

}  // namespace zmeta::check
