#include <utility>

#include "builder/tools/check/flow/access.h"
#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/walker.h"

namespace zmeta::check {

Walker::Walker(Context& context, const std::string& path, const SyntaxTree& tree,
               const GlobalAssignments& global_assignments)
    : context_(context),
      tree_(tree),
      global_assignments_(global_assignments),
      locals_(tree.variables.size()),
      tables_(tree.table_count),
      functions_(tree.function_count) {
  context.heap.AddModule(path, body_);
}

void Walker::Walk() {
  notes_.findings.clear();
  notes_.blind_spots.clear();
  notes_.doubtful_uses.clear();
  notes_.followed_use_count = 0;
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
    case NodeKind::kReturn:
      Return(node);
      break;
    default:
      Evaluate(node);
  }
}

void Walker::Assign(const Node& targets, const Node& values) {
  Values given{{}, false};
  last_table_arguments_.clear();
  const Node* target = targets.first;
  for (const Node* value = values.first; value != nullptr; value = value->next) {
    const bool is_local = target != nullptr && target->kind == NodeKind::kLocal;
    Append(*value, is_local && locals_[target->variable].is_tested, given);
    if (target != nullptr) target = target->next;
  }

  const Node* source = values.first;
  target = targets.first;
  for (size_t i = 0; i < given.items.size() || target != nullptr; ++i) {
    Value value = i < given.items.size() || given.may_continue ? given[i] : Value{ValueKind::kNil};
    const bool is_local = target != nullptr && target->kind == NodeKind::kLocal;
    if (target != nullptr) {
      value = AsClassIfExtended(*target, value);
      Store(*target, value);
    }
    if (is_local && !value.is(ValueKind::kNil)) {
      locals_[target->variable].unworded = source ? Unworded(*source) : "";
    }
    const bool is_followed = is_local && tree_.variables[target->variable].assignments == 1;
    const bool is_function = source != nullptr && source->kind == NodeKind::kFunction;
    if (!is_followed) {
      Release(is_function ? *source : values, value);
    } else if (is_function) {
      Enter(*source, value);
    }
    if (source != nullptr) source = source->next;
    if (target != nullptr) target = target->next;
  }
}

// `local View = class(Base)` gives the same table for every class, if any is known at all. Yet each
// class has fields of its own.
Value Walker::AsClassIfExtended(const Node& target, const Value& value) {
  const bool is_shared =
      value.table != nullptr && value.table->maker != nullptr && value.table->maker != running_;
  if (!is_shared && !value.is(ValueKind::kUnknown)) return value;
  LuaTable* own =
      target.kind == NodeKind::kLocal ? locals_[target.variable].own_class.get() : nullptr;
  if (target.kind == NodeKind::kGlobal) {
    const auto found = context_.heap.global_classes().find(target.text);
    if (found != context_.heap.global_classes().end()) own = &found->second;
  }
  if (own == nullptr) return value;
  for (const Value& base : last_table_arguments_) context_.heap.Inherit(*own, base);
  context_.heap.Inherit(*own, value);
  own->is_class = true;
  return own->value();
}

void Walker::Store(const Node& target, Value& value) {
  if (target.kind == NodeKind::kChain) return StoreField(target, value);
  if (value.is(ValueKind::kNil)) return;
  if (target.kind == NodeKind::kGlobal) return StoreGlobal(target.text, value);
  if (target.kind != NodeKind::kLocal) return;
  const Variable& variable = tree_.variables[target.variable];
  Local& local = locals_[target.variable];
  if (variable.is_closed) context_.Keep("System.IDisposable", "Dispose");
  if (variable.assignments != 1) {
    if (local.cell == nullptr) local.cell = std::make_unique<Cell>();
    return context_.heap.cells().Store(*local.cell, value);
  }
  local.value = value;
  local.value.is_temporary = false;
  local.value.may_be_nil |= variable.is_given_nil;
}

void Walker::StoreField(const Node& target, Value& value) {
  const Node& start = *target.first;
  if (value.is(ValueKind::kFunction) && !value.is_guess && start.next == target.last) {
    if (start.kind == NodeKind::kGlobal) context_.heap.global_classes().try_emplace(start.text);
    if (start.kind == NodeKind::kLocal && locals_[start.variable].own_class == nullptr) {
      locals_[start.variable].own_class = std::make_unique<LuaTable>();
    }
  }
  const Value owner = EvaluateChain(target, target.last, false)[0];
  const Value key = EvaluateKey(*target.last->first);
  context_.place.line = target.last->line;
  const bool is_global = owner.is_table_of_globals();
  if (is_global && key.is(ValueKind::kString))
    context_.knowledge.fields_of_globals.insert(key.text);
  Value stored = value;
  WriteAny(context_, is_global ? context_.heap.globals().value() : owner, key, stored);
  if (stored.is(ValueKind::kFunction)) value = stored.AsGuessIf(owner.is_guess);
}

void Walker::StoreGlobal(std::string_view name, const Value& value) {
  // C# and other environments may set a global too, but hardly one that stands for a type.
  const bool is_name = value.kind >= ValueKind::kLibrary && value.kind <= ValueKind::kType;
  const auto count = global_assignments_.find(name);
  if (is_name && !value.is_guess && count != global_assignments_.end() && count->second == 1) {
    context_.knowledge.globals[name] = value;
  }
  context_.mentions[name].is_key = true;
  context_.heap.Write(context_.heap.globals().value(), name,
                      value.AsGuessIf(value.is(ValueKind::kObject)));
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
        (function.text == "pairs" || function.text == "ipairs" || function.text == "zlua.each")) {
      Values collection = Values::One(Evaluate(*iterator.last->first));
      context_.place.line = iterator.last->line;
      CallAny(context_, body_, function, collection, /*has_colon=*/false);
      if (function.text != "ipairs" || collection[0].table != nullptr) {
        variables = IterateAny(context_, collection[0]);
      }
    } else {
      EvaluateCall(*iterator.last, function);
    }
  } else {
    Execute(*loop.first->next);
  }
  Bind(*loop.first, variables);
  Execute(*loop.last);
}

void Walker::Return(const Node& statement) {
  Values results{{}, false};
  for (const Node* result = statement.first; result != nullptr; result = result->next) {
    const size_t position = results.items.size();
    Append(*result, /*is_probe=*/false, results);
    Release(*result, results[position]);
  }
  context_.heap.Return(*running_, results);
}

// A function that is written where a delegate is wanted has no other callers.
void Walker::Enter(const Node& function, const Value& value) {
  LuaFunction& entered = functions_[function.variable];
  Values parameters =
      context_.Using(value.is_guess, [&] { return CallbackParameters(context_, value); });
  if (value.type == nullptr) {
    for (const Cell& parameter : entered.parameters) parameters.items.push_back(parameter.Read());
    if (entered.owner != nullptr && !entered.is_fix)
      parameters.items.front() = entered.owner->value();
  }
  Bind(*function.first, parameters);
  LuaFunction* outer = std::exchange(running_, &entered);
  Execute(*function.last);
  running_ = outer;
}

}  // namespace zmeta::check
