#include "builder/tools/check/syntax/parser.h"

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "builder/tools/check/syntax/lexer.h"

namespace zmeta::check {
namespace {

using enum NodeKind;

struct Precedence {
  std::string_view symbol;
  int left;
  int right;
};

constexpr int kUnaryPrecedence = 12;
constexpr std::array<Precedence, 21> kBinaryOperators = {{
    {"or", 1, 1},  {"and", 2, 2}, {"<", 3, 3},    {">", 3, 3},   {"<=", 3, 3},  {">=", 3, 3},
    {"~=", 3, 3},  {"==", 3, 3},  {"|", 4, 4},    {"~", 5, 5},   {"&", 6, 6},   {"<<", 7, 7},
    {">>", 7, 7},  {"..", 9, 8},  {"+", 10, 10},  {"-", 10, 10}, {"*", 11, 11}, {"/", 11, 11},
    {"%", 11, 11}, {"^", 14, 13}, {"//", 11, 11},
}};

class Parser {
 public:
  Parser(std::string_view source, SyntaxTree& tree)
      : tree_(tree), lexer_(source, tree), token_(lexer_.Next()) {}

  Node* Chunk() {
    Node* block = Block();
    if (token_.kind != TokenKind::kEnd) Fail("end of file expected");
    return block;
  }

 private:
  [[noreturn]] void Fail(const std::string& message) const {
    const bool at_end = token_.kind == TokenKind::kEnd;
    throw SyntaxError(token_.line, message + (at_end ? " at the end of the file"
                                                     : " near " + Quote(token_.text)));
  }

  Token Take() {
    const Token next = ahead_ ? *ahead_ : lexer_.Next();
    ahead_.reset();
    return std::exchange(token_, next);
  }
  bool Accept(std::string_view symbol) {
    if (!token_.is(symbol)) return false;
    Take();
    return true;
  }
  void Expect(std::string_view symbol) {
    if (!Accept(symbol)) Fail(Quote(symbol) + " expected");
  }
  Token Name() {
    if (token_.kind != TokenKind::kName) Fail("a name expected");
    return Take();
  }
  void Descend() {
    if (++depth_ > kMaxNesting) Fail("more than " + std::to_string(kMaxNesting) + " levels");
  }

  Node* New(NodeKind kind, const Token& token, std::initializer_list<Node*> children = {}) {
    Node& node = tree_.nodes.emplace_back(Node{kind, token.line, token.text});
    for (Node* child : children) node.Append(child);
    return &node;
  }

  // The name means the new variable only after Reveal.
  Node* Declare(const Token& name, uint32_t assignments) {
    Node* local = New(kLocal, name);
    local->variable = static_cast<uint32_t>(tree_.variables.size());
    tree_.variables.push_back({assignments});
    return local;
  }
  void Reveal(const Node* locals) {
    for (const Node* local = locals->first; local != nullptr; local = local->next) {
      scope_.push_back(&visible_[local->text]);
      scope_.back()->push_back(local->variable);
    }
  }
  void Forget(size_t scope_size) {
    for (; scope_.size() > scope_size; scope_.pop_back()) scope_.back()->pop_back();
  }
  const uint32_t* FindLocal(std::string_view name) const {
    const auto found = visible_.find(name);
    return found == visible_.end() || found->second.empty() ? nullptr : &found->second.back();
  }
  Node* Reference(const Token& name) {
    const uint32_t* variable = FindLocal(name.text);
    if (variable == nullptr) return New(FindLocal("_ENV") != nullptr ? kOpaque : kGlobal, name);
    Node* local = New(kLocal, name);
    local->variable = *variable;
    return local;
  }

  bool AtBlockEnd() const {
    return token_.kind == TokenKind::kEnd || token_.is("end") || token_.is("else") ||
           token_.is("elseif") || token_.is("until");
  }

  // Leaves the block's locals in scope.
  Node* Statements() {
    Node* block = New(kList, token_);
    while (!AtBlockEnd()) {
      if (Accept("return")) {
        if (!AtBlockEnd() && !token_.is(";")) block->Append(Expressions(New(kReturn, token_)));
        Accept(";");
        break;
      }
      Descend();
      if (Node* statement = Statement()) block->Append(statement);
      --depth_;
    }
    return block;
  }

  Node* Block(const Node* locals = nullptr) {
    const size_t outer = scope_.size();
    if (locals != nullptr) Reveal(locals);
    Node* block = Statements();
    Forget(outer);
    return block;
  }

  Node* Body(const Node* locals = nullptr) {
    Node* block = Block(locals);
    Expect("end");
    return block;
  }

  Node* Condition() {
    const Token start = token_;
    return New(kCondition, start, {Expression()});
  }

  // Null for one that holds no expression.
  Node* Statement() {
    const Token start = token_;
    if (start.kind == TokenKind::kName) return CallOrAssignment();
    if (Accept("local")) return Local();
    if (Accept("if")) return If();
    if (Accept("for")) return For();
    if (Accept("function")) return NamedFunction();
    if (Accept("do")) return Body();
    if (Accept("while")) {
      Node* condition = Condition();
      Expect("do");
      return New(kList, start, {condition, Body()});
    }
    if (Accept("repeat")) {
      const size_t outer = scope_.size();
      Node* block = Statements();
      Expect("until");
      block->Append(Condition());
      Forget(outer);
      return block;
    }
    if (Accept("goto")) {
      Name();
    } else if (Accept("::")) {
      Name();
      Expect("::");
    } else if (!Accept(";") && !Accept("break")) {
      return CallOrAssignment();
    }
    return nullptr;
  }

  Node* If() {
    Node* parts = New(kList, token_);
    do {
      parts->Append(Condition());
      Expect("then");
      parts->Append(Block());
    } while (Accept("elseif"));
    if (Accept("else")) parts->Append(Block());
    Expect("end");
    return parts;
  }

  Node* For() {
    const Token start = token_;
    Node* locals = New(kList, start, {Declare(Name(), 1)});
    if (Accept("=")) {
      Node* range = New(kList, start, {Expression()});
      Expect(",");
      range->Append(Expression());
      if (Accept(",")) range->Append(Expression());
      Expect("do");
      return New(kList, start, {range, Body(locals)});
    }
    while (Accept(",")) locals->Append(Declare(Name(), 1));
    Expect("in");
    Node* values = Expressions();
    Expect("do");
    return New(kForIn, start, {locals, values, Body(locals)});
  }

  Node* Local() {
    Node* locals = New(kList, token_);
    if (Accept("function")) {
      const Token name = Name();
      locals->Append(Declare(name, 0));
      Reveal(locals);
      return Assignment(locals, New(kList, name, {Function(false)}));
    }
    do {
      locals->Append(Declare(Name(), 0));
      if (!Accept("<")) continue;
      if (token_.text != "const" && token_.text != "close") Fail("unknown attribute");
      tree_.variables.back().is_constant = true;
      tree_.variables.back().is_closed = Name().text == "close";
      Expect(">");
    } while (Accept(","));
    Node* assignment =
        Assignment(locals, Accept("=") ? Expressions() : New(kList, token_, {New(kNil, token_)}));
    Reveal(locals);
    return assignment;
  }

  Node* NamedFunction() {
    const Token start = token_;
    Node* target = Reference(Name());
    bool has_self = false;
    while (!has_self && (token_.is(".") || token_.is(":"))) {
      has_self = Take().is(":");
      target = Extend(target, Field());
    }
    RequireAssignable(*target);
    return Assignment(New(kList, start, {target}), New(kList, start, {Function(has_self)}));
  }

  Node* CallOrAssignment() {
    const Token start = token_;
    Node* first = Suffixed();
    if (!token_.is("=") && !token_.is(",")) {
      if (!first->is_multiple()) Fail("a call or an assignment expected");
      return first;
    }
    Node* targets = New(kList, start, {first});
    RequireAssignable(*first);
    while (Accept(",")) {
      targets->Append(Suffixed());
      RequireAssignable(*targets->last);
    }
    Expect("=");
    return Assignment(targets, Expressions());
  }

  void RequireAssignable(const Node& target) const {
    if (target.is_multiple() || target.kind == kParentheses) Fail("cannot assign to an expression");
    if (target.kind == kLocal && tree_.variables[target.variable].is_constant) {
      throw SyntaxError(target.line, "cannot assign to the constant " + Quote(target.text));
    }
  }

  Node* Assignment(Node* targets, Node* values) {
    const Node* value = values->first;
    for (const Node* target = targets->first; target != nullptr; target = target->next) {
      if (value != nullptr ? value->kind != kNil : values->last->is_multiple()) {
        if (target->kind == kLocal) ++tree_.variables[target->variable].assignments;
        if (target->kind == kGlobal) tree_.assigned_globals.push_back(target->text);
      } else if (target->kind == kLocal) {
        tree_.variables[target->variable].is_given_nil = true;
      }
      if (value != nullptr) value = value->next;
    }
    return New(kAssignment, token_, {targets, values});
  }

  Node* Function(bool has_self) {
    const Token start = token_;
    Node* parameters = New(kList, start);
    if (has_self) parameters->Append(Declare({TokenKind::kName, start.line, "self"}, 1));
    const bool outer_has_varargs = std::exchange(has_varargs_, false);
    Expect("(");
    if (!token_.is(")")) {
      do {
        has_varargs_ = Accept("...");
        if (!has_varargs_) parameters->Append(Declare(Name(), 1));
      } while (!has_varargs_ && Accept(","));
    }
    Expect(")");
    Node* function = New(kFunction, start, {parameters, Body(parameters)});
    function->variable = tree_.function_count++;
    has_varargs_ = outer_has_varargs;
    return function;
  }

  Node* Expressions(Node* list = nullptr) {
    if (list == nullptr) list = New(kList, token_);
    do {
      list->Append(Expression());
    } while (Accept(","));
    return list;
  }

  const Precedence* BinaryOperator() const {
    for (const Precedence& precedence : kBinaryOperators) {
      if (token_.is(precedence.symbol)) return &precedence;
    }
    return nullptr;
  }

  // Takes the operators that bind tighter than `limit`.
  Node* Expression(int limit = 0) {
    Descend();
    const Token start = token_;
    const bool is_unary = Accept("not") || Accept("-") || Accept("~") || Accept("#");
    Node* result = is_unary ? New(kUnary, start, {Expression(kUnaryPrecedence)}) : Operand();
    for (const Precedence* next; (next = BinaryOperator()) != nullptr && next->left > limit;) {
      if (result->kind != kOperation) result = New(kOperation, start, {result});
      const Token symbol = Take();
      result->Append(New(kBinary, symbol, {Expression(next->right)}));
    }
    --depth_;
    return result;
  }

  Node* Operand() {
    if (token_.kind == TokenKind::kNumber) return New(kNumber, Take());
    if (token_.kind == TokenKind::kString) return New(kString, Take());
    if (token_.is("nil")) return New(kNil, Take());
    if (token_.is("true") || token_.is("false")) return New(kBoolean, Take());
    if (token_.is("{")) return Table();
    if (token_.is("...")) {
      if (!has_varargs_) Fail("the function takes no varargs");
      return New(kVararg, Take());
    }
    return Accept("function") ? Function(false) : Suffixed();
  }

  Node* Table() {
    Node* table = New(kTable, Take());
    table->variable = tree_.table_count++;
    while (!token_.is("}")) {
      const Token start = token_;
      Node* key = nullptr;
      if (token_.kind == TokenKind::kName) ahead_ = lexer_.Next();
      if (ahead_ && ahead_->is("=")) {
        key = New(kString, Name());
      } else if (Accept("[")) {
        key = Expression();
        Expect("]");
      }
      if (key != nullptr) Expect("=");
      table->Append(key ? New(kEntry, start, {key, Expression()}) : Expression());
      if (!Accept(",") && !Accept(";")) break;
    }
    Expect("}");
    return table;
  }

  Node* Field() {
    const Token name = Name();
    return New(kIndex, name, {New(kString, name)});
  }

  Node* Extend(Node* expression, Node* suffix) {
    if (expression->kind != kChain) expression = New(kChain, token_, {expression});
    expression->Append(suffix);
    return expression;
  }

  Node* Suffixed() {
    Node* result = nullptr;
    if (const Token start = token_; Accept("(")) {
      result = New(kParentheses, start, {Expression()});
      Expect(")");
    } else {
      if (token_.kind != TokenKind::kName) Fail("unexpected symbol");
      result = Reference(Take());
    }
    while (true) {
      const Token start = token_;
      if (Accept(".")) {
        result = Extend(result, Field());
      } else if (Accept("[")) {
        result = Extend(result, New(kIndex, start, {Expression()}));
        Expect("]");
      } else if (Accept(":")) {
        result = Extend(result, Arguments(New(kMethodCall, Name())));
      } else if (start.is("(") || start.is("{") || start.kind == TokenKind::kString) {
        result = Extend(result, Arguments(New(kCall, start)));
      } else {
        return result;
      }
    }
  }

  Node* Arguments(Node* call) {
    if (token_.is("{") || token_.kind == TokenKind::kString) {
      call->Append(Operand());
      return call;
    }
    Expect("(");
    if (!token_.is(")")) Expressions(call);
    Expect(")");
    return call;
  }

  SyntaxTree& tree_;
  Lexer lexer_;
  Token token_;
  std::optional<Token> ahead_;
  // For each name, the variables in scope that have it, the innermost last.
  std::unordered_map<std::string_view, std::vector<uint32_t>> visible_;
  // The entry of `visible_` that each variable in scope was added to.
  std::vector<std::vector<uint32_t>*> scope_;
  int depth_ = 0;
  bool has_varargs_ = true;
};

}  // namespace

std::unique_ptr<SyntaxTree> Parse(std::string_view source) {
  auto tree = std::make_unique<SyntaxTree>();
  tree->root = Parser(source, *tree).Chunk();
  return tree;
}

}  // namespace zmeta::check
