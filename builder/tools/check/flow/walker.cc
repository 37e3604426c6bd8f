#include "builder/tools/check/flow/walker.h"

#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "builder/tools/check/flow/calls.h"
#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/members.h"

namespace zmeta::check {
namespace {

// Strings are joined only in order to find names.
constexpr size_t kMaxJoinedLength = 1024;

// A script can ask for a type that cannot exist, such as a List<void>. That fails when it runs.
// Here the step just gives an unknown value.
using tools::UnlessRefused;

Value NumberOf(std::string_view numeral) {
  const double number = std::strtod(std::string(numeral).c_str(), nullptr);
  const bool is_hexadecimal = numeral.find_first_of("xX") != std::string_view::npos;
  const bool is_float =
      numeral.find_first_of(is_hexadecimal ? ".pP" : ".eE") != std::string_view::npos;
  if (number != std::floor(number)) return {ValueKind::kFloat};
  constexpr double kLargestExact = 0x1p53;
  if (number >= kLargestExact) return {};
  return {.kind = is_float ? ValueKind::kWholeFloat : ValueKind::kInteger,
          .number = static_cast<int64_t>(number)};
}

// Whether applying the operator only asks if its left operand is nil.
bool Tests(const Node& binary) {
  return binary.text == "and" || binary.text == "or" ||
         ((binary.text == "==" || binary.text == "~=") && binary.first->kind == NodeKind::kNil);
}

// Scripts assign to these only to stand in for them where there is no C#, as in `CS = CS or {}`.
bool IsRoot(std::string_view global) {
  return global == "CSharp" || global == "CS" || global == "zlua";
}

// Whether it is `CSharp`, an assembly or a namespace, which are never nil.
bool IsPath(const Value& value) {
  return value.kind >= ValueKind::kRoot && value.kind <= ValueKind::kNamespace;
}

}  // namespace

Walker::Walker(Context& context, const SyntaxTree& tree,
               const GlobalAssignments& global_assignments)
    : context_(context),
      tree_(tree),
      global_assignments_(global_assignments),
      locals_(tree.variables.size()) {}

void Walker::Walk() {
  notes_.findings.clear();
  notes_.blind_spots.clear();
  context_.notes = &notes_;
  context_.place = {};
  Execute(*tree_.root);
}

void Walker::Execute(const Node& node) {
  switch (node.kind) {
    case NodeKind::kList:
      for (const Node* child = node.first; child != nullptr; child = child->next) Execute(*child);
      break;
    case NodeKind::kCondition:
      Evaluate(*node.first, true);
      break;
    case NodeKind::kAssignment:
      Assign(*node.first, *node.last);
      break;
    case NodeKind::kForIn:
      Loop(node);
      break;
    default:
      Evaluate(node);
  }
}

void Walker::Assign(const Node& targets, const Node& values) {
  Values given{{}, false};
  const Node* target = targets.first;
  for (const Node* value = values.first; value != nullptr; value = value->next) {
    const bool is_local = target != nullptr && target->kind == NodeKind::kLocal;
    Append(*value, is_local && locals_[target->variable].is_tested, given);
    if (target != nullptr) target = target->next;
  }

  const Node* source = values.first;
  target = targets.first;
  for (size_t i = 0; i < given.items.size() || target != nullptr; ++i) {
    Value value = given[i];
    if (target != nullptr) Store(*target, value);
    if (target != nullptr && target->kind == NodeKind::kLocal && !value.is(ValueKind::kNil)) {
      locals_[target->variable].unworded = source ? Unworded(*source) : "";
    }
    const bool is_followed = target != nullptr && target->kind == NodeKind::kLocal &&
                             tree_.variables[target->variable].assignments == 1;
    if (!is_followed && value.methods != nullptr) KeepCallable(context_, value.methods->methods);
    if (source != nullptr && source->kind == NodeKind::kFunction) {
      Enter(*source, is_followed ? locals_[target->variable].callback : value);
    }
    if (source != nullptr) source = source->next;
    if (target != nullptr) target = target->next;
  }
}

void Walker::Store(const Node& target, Value& value) {
  if (target.kind == NodeKind::kChain) {
    const Value owner = EvaluateChain(target, target.last, false)[0];
    const Value key = Evaluate(*target.last->first);
    context_.place.line = target.last->line;
    UnlessRefused([&] { Write(context_, owner, key, value); });
  } else if (value.is(ValueKind::kNil)) {
    return;
  } else if (target.kind == NodeKind::kLocal) {
    const Variable& variable = tree_.variables[target.variable];
    if (variable.is_closed) context_.Keep("System.IDisposable", "Dispose");
    if (variable.assignments != 1) return;
    Value& held = locals_[target.variable].value = value;
    held.is_temporary = false;
    held.may_be_nil |= variable.is_given_nil;
  } else if (target.kind == NodeKind::kGlobal) {
    // C# and other environments may set a global too, but hardly one that stands for a type.
    const bool is_name = value.kind >= ValueKind::kLibrary && value.kind <= ValueKind::kType;
    if (is_name && global_assignments_.contains(target.text) &&
        global_assignments_.at(target.text) == 1) {
      context_.knowledge.globals[target.text] = value;
    }
  }
}

void Walker::Bind(const Node& locals, const Values& values) {
  size_t index = 0;
  for (const Node* local = locals.first; local != nullptr; local = local->next) {
    Value value = values[index++];
    Store(*local, value);
  }
}

void Walker::Loop(const Node& loop) {
  const Node& iterator = *loop.first->next->first;
  Values variables;
  const bool is_one_call = iterator.next == nullptr && iterator.kind == NodeKind::kChain &&
                           iterator.last->kind == NodeKind::kCall &&
                           iterator.last->first != nullptr && iterator.last->first->next == nullptr;
  if (is_one_call) {
    const Value function = EvaluateChain(iterator, iterator.last, false)[0];
    if (function.is(ValueKind::kLibrary) &&
        (function.text == "pairs" || function.text == "zlua.each")) {
      const Value collection = Evaluate(*iterator.last->first);
      variables = UnlessRefused([&] { return Iterate(context_, collection); });
    } else {
      EvaluateCall(*iterator.last, function);
    }
  } else {
    Execute(*loop.first->next);
  }
  Bind(*loop.first, variables);
  Execute(*loop.last);
}

void Walker::Enter(const Node& function, const Value& value) {
  Bind(*function.first, UnlessRefused([&] { return CallbackParameters(context_, value); }));
  Execute(*function.last);
}

Value Walker::Peek(const Node& node, bool is_probe) {
  switch (node.kind) {
    case NodeKind::kNil:
      return {ValueKind::kNil};
    case NodeKind::kBoolean:
      return {ValueKind::kBoolean};
    case NodeKind::kNumber:
      return NumberOf(node.text);
    case NodeKind::kString:
      return Value::Text(ValueKind::kString, node.text);
    case NodeKind::kFunction:
      return {ValueKind::kFunction};
    case NodeKind::kTable:
      for (const Node* item = node.first; item != nullptr; item = item->next) Evaluate(*item);
      return {ValueKind::kTable};
    case NodeKind::kLocal: {
      Local& local = locals_[node.variable];
      local.is_tested |= is_probe;
      return local.is_recast ? Value{} : local.value;
    }
    case NodeKind::kGlobal:
      return ReadGlobal(node.text);
    case NodeKind::kParentheses:
      return Evaluate(*node.first, is_probe);
    case NodeKind::kUnary: {
      Value operand = Evaluate(*node.first, node.text == "not");
      context_.place.line = node.line;
      if (node.text == "-" && operand.is_number()) {
        return {.kind = operand.kind,
                .number = static_cast<int64_t>(0 - static_cast<uint64_t>(operand.number))};
      }
      return UnlessRefused([&] { return Operate(context_, node.text, Values::One(operand)); });
    }
    case NodeKind::kOperation:
      return EvaluateOperation(node, is_probe);
    case NodeKind::kChain:
      return EvaluateChain(node, nullptr, is_probe)[0];
    default:
      return {};
  }
}

Value Walker::Evaluate(const Node& node, bool is_probe) {
  const Value value = Peek(node, is_probe);
  Release(node, value);
  return value;
}

void Walker::Release(const Node& node, const Value& value) {
  if (value.methods != nullptr) KeepCallable(context_, value.methods->methods);
  if (node.kind == NodeKind::kFunction) Enter(node, value);
  if (node.kind == NodeKind::kLocal && value.is(ValueKind::kFunction) &&
      tree_.variables[node.variable].mentions == 1) {
    locals_[node.variable].callback = value;
  }
}

void Walker::Append(const Node& node, bool is_probe, Values& values) {
  if (node.next != nullptr || !node.is_multiple()) {
    values.items.push_back(Peek(node, is_probe));
    return;
  }
  const Values results =
      node.kind == NodeKind::kChain ? EvaluateChain(node, nullptr, false) : Values{};
  values.items.insert(values.items.end(), results.items.begin(), results.items.end());
  values.may_continue = results.may_continue;
}

std::optional<std::string_view> Walker::Unworded(const Node& node) const {
  switch (node.kind) {
    case NodeKind::kGlobal:
    case NodeKind::kVararg:
      return "";
    case NodeKind::kLocal:
      return tree_.variables[node.variable].assignments == 1 ? locals_[node.variable].unworded
                                                             : std::nullopt;
    case NodeKind::kParentheses:
      return Unworded(*node.first);
    case NodeKind::kOperation:
      return node.last->text == "or" ? std::optional("") : std::nullopt;
    case NodeKind::kChain:
      if (node.last->kind != NodeKind::kIndex) return "";
      if (node.last->first->kind == NodeKind::kString) return node.last->first->text;
      // The key may be a local that holds a constant's name.
      return node.last->first->kind == NodeKind::kLocal ? std::nullopt : std::optional("");
    default:
      return std::nullopt;
  }
}

Value Walker::ReadGlobal(std::string_view name) {
  if (global_assignments_.contains(name)) {
    const auto& globals = context_.knowledge.globals;
    const auto known = globals.find(name);
    const Value value = known != globals.end() ? known->second : Value{};
    if (!IsRoot(name) || IsPath(value)) return value;
  }
  if (name == "CSharp") return {ValueKind::kRoot};
  if (name != "CS") return Value::Text(ValueKind::kLibrary, name);
  if (!std::exchange(context_.knowledge.uses_xlua, true)) {
    for (Type* type : context_.index.types()) {
      if (type->is(fb::TypeFlags::Marked) && type->is(fb::TypeFlags::Extensions)) {
        context_.knowledge.extension_classes.insert(type);
      }
    }
  }
  return Value::Text(ValueKind::kNamespace, "", DialectName::kXLua);
}

Value Walker::EvaluateOperation(const Node& node, bool is_probe) {
  Value left = Evaluate(*node.first, Tests(*node.first->next));
  for (const Node* binary = node.first->next; binary != nullptr; binary = binary->next) {
    const bool is_tested =
        binary->text == "or" || left.is(ValueKind::kNil) ||
        (binary->text == "and" && (binary->next != nullptr ? Tests(*binary->next) : is_probe));
    const Value right = Evaluate(*binary->first, is_tested);
    context_.place.line = binary->line;
    if (binary->text == ".." && left.is(ValueKind::kString) && right.is(ValueKind::kString) &&
        left.text.size() + right.text.size() <= kMaxJoinedLength) {
      left.text = context_.Intern(std::string(left.text) + std::string(right.text));
    } else if (binary->text == "|" && left.is(ValueKind::kInteger) &&
               right.is(ValueKind::kInteger) && left.type == right.type) {
      left.number |= right.number;
    } else if (binary->text != "or" || !IsPath(left)) {
      left = UnlessRefused([&] { return Operate(context_, binary->text, {{left, right}, false}); });
    }
  }
  return left;
}

Values Walker::EvaluateChain(const Node& chain, const Node* end, bool is_probe) {
  const Node& start = *chain.first;
  Values values = Values::One(Peek(start));
  for (const Node* suffix = start.next; suffix != end; suffix = suffix->next) {
    if (suffix->kind != NodeKind::kIndex) {
      values = EvaluateCall(*suffix, values[0]);
      continue;
    }
    const Value key = Evaluate(*suffix->first);
    context_.place.line = suffix->line;
    context_.place.is_probe = is_probe && suffix->next == nullptr;
    const bool names_root = values[0] == Value::Text(ValueKind::kLibrary, "_G") &&
                            key.is(ValueKind::kString) && IsRoot(key.text);
    values.items.assign(1, names_root ? ReadGlobal(key.text) : UnlessRefused([&] {
                          return Read(context_, values[0], key);
                        }));
    context_.place.is_probe = false;
  }
  return values;
}

Values Walker::EvaluateCall(const Node& call, const Value& subject) {
  const bool has_colon = call.kind == NodeKind::kMethodCall;
  Values arguments{{}, false};
  Value callee = subject;
  if (has_colon) {
    context_.place.line = call.line;
    const Value name = Value::Text(ValueKind::kString, call.text);
    callee = UnlessRefused([&] { return Read(context_, subject, name); });
    // With a colon, an extension method hides a field or property.
    const bool is_extended =
        UnlessRefused([&] { return IsExtended(context_, subject, call.text); });
    if (is_extended && !callee.is(ValueKind::kMethods)) callee = {};
    if (!subject.is(ValueKind::kObject) || callee.may_have_more || is_extended)
      KeepExtensions(context_, call.text);
    arguments.items.push_back(subject);
  }
  const std::string_view library = callee.is(ValueKind::kLibrary) ? callee.text : "";
  const bool protects = library == "pcall" || library == "xpcall";
  if (library == "cast" && call.first != nullptr && call.first->kind == NodeKind::kLocal) {
    locals_[call.first->variable].is_recast = true;
  }

  for (const Node* argument = call.first; argument != nullptr; argument = argument->next) {
    const size_t position = arguments.items.size();
    Append(*argument, argument == call.first && (protects || library == "type"), arguments);
    if (position < arguments.items.size()) arguments.items[position].unworded = Unworded(*argument);
  }
  context_.place.line = call.line;
  Values results = UnlessRefused([&] {
    const auto of_array =
        has_colon ? CallArrayMethod(context_, subject, call.text, arguments) : std::nullopt;
    return of_array ? *of_array : Call(context_, callee, arguments, has_colon);
  });

  size_t index = has_colon ? 1 : 0;
  for (const Node* argument = call.first; argument != nullptr; argument = argument->next, ++index) {
    if (index == 0 && library == "zlua.make_generic_method") continue;
    const bool was_protected = context_.place.is_protected;
    // An xpcall often wraps a whole entry point, only to log its errors.
    context_.place.is_protected |= library == "pcall" && index == 0;
    Release(*argument, arguments[index]);
    context_.place.is_protected = was_protected;
  }
  return results;
}

}  // namespace zmeta::check
