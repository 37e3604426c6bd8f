#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "builder/tools/check/flow/access.h"
#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/members.h"
#include "builder/tools/check/flow/walker.h"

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

Value Walker::Peek(const Node& node, bool is_probe) {
  switch (node.kind) {
    case NodeKind::kNil:
      return {ValueKind::kNil};
    case NodeKind::kBoolean:
      return Value::Text(ValueKind::kBoolean, node.text);
    case NodeKind::kNumber:
      return NumberOf(node.text);
    case NodeKind::kString:
      if (node.text.size() <= kMaxJoinedLength) context_.mentions[node.text].is_text = true;
      return Value::Text(ValueKind::kString, node.text);
    case NodeKind::kFunction:
      return EvaluateFunction(node);
    case NodeKind::kTable:
      return EvaluateTable(node);
    case NodeKind::kLocal: {
      Local& local = locals_[node.variable];
      local.is_tested |= is_probe;
      if (local.is_recast) return {};
      return (local.cell ? local.cell->Read() : local.value).AsGuessIf(local.is_of_any_kind);
    }
    case NodeKind::kGlobal:
      return ReadGlobal(node.text);
    case NodeKind::kOpaque:
      ++context_.mentions[node.text].reads;
      return {};
    case NodeKind::kParentheses:
      return Evaluate(*node.first, is_probe);
    case NodeKind::kUnary: {
      Value operand = Evaluate(*node.first, node.text == "not");
      context_.place.line = node.line;
      if (node.text == "-" && operand.is_number()) {
        return {.kind = operand.kind,
                .number = static_cast<int64_t>(0 - static_cast<uint64_t>(operand.number))};
      }
      return OperateOnAny(context_, node.text, Values::One(operand));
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
  if (value.function != nullptr && value.type == nullptr) {
    context_.heap.Escape(*value.function);
  } else if (value.function != nullptr) {
    context_.heap.Call(*value.function, context_.Using(value.is_guess, [&] {
      return CallbackParameters(context_, value);
    }));
  }
  if (node.kind == NodeKind::kFunction) Enter(node, value);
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
  // A script that assigns to `table` only adds to it, or stands in for it.
  if (IsNameOfLuaLibrary(name)) return Value::Text(ValueKind::kLibrary, name);
  const auto& fields = context_.heap.globals().fields;
  if (const auto cell = fields.find(name);
      cell != fields.end() || global_assignments_.contains(name)) {
    const auto& globals = context_.knowledge.globals;
    const auto known = globals.find(name);
    const bool is_known =
        known != globals.end() && !context_.knowledge.fields_of_globals.contains(name);
    const Value value = is_known               ? known->second
                        : cell != fields.end() ? cell->second.Read()
                                               : Value{};
    if (!IsRoot(name) || (IsPath(value) && !value.is_guess)) return value;
  }
  if (name == "CSharp") return {ValueKind::kRoot};
  if (name != "CS") {
    // The globals may have a metatable that leads to a namespace or a type.
    ++context_.mentions[name].reads;
    return Value::Text(ValueKind::kLibrary, name);
  }
  if (!std::exchange(context_.knowledge.uses_xlua, true)) {
    for (Type* type : context_.index.types()) {
      if (type->is(fb::TypeFlags::Marked) && type->is(fb::TypeFlags::Extensions)) {
        context_.knowledge.extension_classes.insert(type);
      }
    }
    context_.index.ShowNonPublic();
  }
  return Value::Text(ValueKind::kNamespace, "", DialectName::kXLua);
}

// A key that is written out is no string that could go elsewhere.
Value Walker::EvaluateKey(const Node& key) {
  return key.kind == NodeKind::kString ? Value::Text(ValueKind::kString, key.text) : Evaluate(key);
}

Value Walker::EvaluateFunction(const Node& function) {
  LuaFunction& made = functions_[function.variable];
  const Node* first = function.first->first;
  if (made.parameters.empty() && first != nullptr) {
    made.takes_self = first->text == "self";
    made.parameters.resize(function.first->last->variable - first->variable + 1);
  }
  return made.value();
}

Value Walker::EvaluateTable(const Node& constructor) {
  LuaTable& table = tables_[constructor.variable];
  table.maker = running_ == &body_ ? nullptr : running_;
  for (const Node* item = constructor.first; item != nullptr; item = item->next) {
    const bool has_key = item->kind == NodeKind::kEntry;
    const std::string_view name = LuaHeap::NameOf(has_key ? EvaluateKey(*item->first) : Value{});
    const Node& source = has_key ? *item->last : *item;
    const Value value = Peek(source);
    if (has_key) context_.mentions[name].is_key = true;
    // Files of data have tables beyond counting, and nothing in them to follow.
    const bool is_data =
        value.kind <= ValueKind::kString ||
        (source.kind == NodeKind::kTable && source.first != nullptr && value.table->fields.empty());
    is_data ? context_.heap.WriteData(table, name, value)
            : context_.heap.Write(table.value(), name, value);
    Release(source, value);
  }
  return table.value();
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
    } else if (binary->text == "and" || binary->text == "or") {
      if (binary->text == "or" && IsPath(left)) continue;
      // What `and` leaves of its left operand is nil or false.
      Join either;
      if (binary->text == "or") either.Add(left);
      either.Add(right);
      left = either.Result().AsGuessIf(true);
    } else {
      left = OperateOnAny(context_, binary->text, {{left, right}, false});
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
    const Value key = EvaluateKey(*suffix->first);
    context_.place.line = suffix->line;
    context_.place.is_probe = is_probe && suffix->next == nullptr;
    context_.place.is_callee = suffix->next != nullptr && suffix->next->kind == NodeKind::kCall;
    values.items.assign(1, values[0].is_table_of_globals() && key.is(ValueKind::kString)
                               ? ReadGlobal(key.text)
                               : ReadAny(context_, values[0], key));
    context_.place.is_probe = context_.place.is_callee = false;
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
    context_.place.is_callee = true;
    callee = ReadAny(context_, subject, name);
    context_.place.is_callee = false;
    // With a colon, an extension method hides a field or property.
    const bool is_extended =
        UnlessRefused([&] { return IsExtended(context_, subject, call.text); });
    if (is_extended && !callee.is(ValueKind::kMethods)) callee = {};
    if (!subject.is(ValueKind::kObject) || subject.is_guess || callee.may_have_more || is_extended)
      KeepExtensions(context_, call.text);
    arguments.items.push_back(subject);
  }
  const std::string_view library = callee.is(ValueKind::kLibrary) ? callee.text : "";
  const bool protects = library == "pcall" || library == "xpcall";
  if (call.first != nullptr && call.first->kind == NodeKind::kLocal) {
    Local& local = locals_[call.first->variable];
    local.is_recast |= library == "cast";
    local.is_of_any_kind |= library == "type";
  }

  for (const Node* argument = call.first; argument != nullptr; argument = argument->next) {
    const size_t position = arguments.items.size();
    Append(*argument, argument == call.first && (protects || library == "type"), arguments);
    if (position < arguments.items.size()) arguments.items[position].unworded = Unworded(*argument);
  }
  context_.place.line = call.line;
  const bool is_of_array =
      has_colon && subject.is(ValueKind::kObject) && IsArrayMethod(*subject.type, call.text);
  Values results =
      is_of_array
          ? context_.Using(subject.is_guess,
                           [&] { return CallArrayMethod(context_, subject, call.text, arguments); })
          : CallAny(context_, body_, callee, arguments, has_colon);

  size_t index = has_colon ? 1 : 0;
  for (const Node* argument = call.first; argument != nullptr; argument = argument->next, ++index) {
    if (index == 0 && library == "zlua.make_generic_method") continue;
    const bool was_protected = context_.place.is_protected;
    // An xpcall often wraps a whole entry point, only to log its errors.
    context_.place.is_protected |= library == "pcall" && index == 0;
    Release(*argument, arguments[index]);
    context_.place.is_protected = was_protected;
  }
  last_table_arguments_.clear();
  for (const Value& argument : arguments.items) {
    if (argument.table != nullptr) last_table_arguments_.push_back(argument);
  }
  return results;
}

}  // namespace zmeta::check
