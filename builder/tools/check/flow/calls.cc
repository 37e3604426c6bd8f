#include "builder/tools/check/flow/calls.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/library.h"
#include "builder/tools/check/flow/overloads.h"
#include "platform/error.h"
#include "schema/model/operators.h"
#include "schema/model/relations.h"

namespace zmeta::check {
namespace {

// `skipped` arguments at the front are no parameters of the method.
Values CallCounted(Context& context, const Value& callee, const Overloads& overloads,
                   Values& arguments, size_t skipped) {
  const auto given = std::span(arguments.items).subspan(std::min(skipped, arguments.items.size()));
  if (overloads.Take(given.size(), arguments.is_open) || overloads.are_lenient()) {
    return overloads.Call(given, arguments.is_open);
  }
  if (!callee.may_have_more) {
    context.Report(callee.methods->name + " takes " + overloads.DescribeCounts() + ", not " +
                   std::to_string(given.size()) + (arguments.is_open ? " or more" : ""));
  }
  return {};
}

// Whether the value is a struct that cannot be the methods' receiver. For a class that is never
// certain, since the object may be of a derived one.
bool IsForeignStruct(Context& context, const Value& value, const MemberGroup& methods) {
  if (!value.is(ValueKind::kObject) || !IsValueType(value.type->kind)) return false;
  return std::ranges::none_of(methods.methods, [&](const Member* method) {
    return Inherits(context.types, *value.type, *method->owner);
  });
}

bool LacksReceiver(Context& context, const Value& callee, const Overloads& overloads,
                   const Values& arguments) {
  const size_t count = arguments.items.size();
  if (count == 0) return !arguments.is_open;
  const Value first = arguments[0];
  if (first.kind >= ValueKind::kNil && first.kind <= ValueKind::kFunction) return true;
  if (IsForeignStruct(context, first, *callee.methods)) return true;
  if (callee.may_have_more || (overloads.are_lenient() && first.is(ValueKind::kObject))) {
    return false;
  }
  return overloads.Take(count, arguments.is_open) && !overloads.Take(count - 1, arguments.is_open);
}

Values CallMethods(Context& context, const Value& callee, Values& arguments, bool has_colon) {
  const MemberGroup& group = *callee.methods;
  const Overloads overloads(context, group.methods, callee.dialect);
  const bool is_static = group.methods.front()->is(fb::MemberFlags::Static);
  // xLua takes a type table for a System.Type or an object.
  if (is_static && has_colon && arguments[0].is(ValueKind::kType) &&
      !(callee.is_xlua() && overloads.Take(arguments.items.size(), arguments.is_open))) {
    context.Report(group.name + " is static; call it with a dot");
  } else if (!is_static && !has_colon && LacksReceiver(context, callee, overloads, arguments)) {
    context.Report(group.name + " is an instance method; call it with a colon");
  } else {
    Values results = CallCounted(context, callee, overloads, arguments, is_static ? 0 : 1);
    if (callee.may_have_more && results.items.empty()) results.is_open = true;
    return results;
  }
  return {};
}

// `CS.A.List(CS.System.Int32)`. Null if it is no such call.
Type* CloseByCall(Context& context, const std::string& name, const Values& arguments) {
  Type* open = context.index.Find(Concat(name, "`", arguments.items.size()));
  if (open == nullptr || arguments.is_open) return nullptr;
  context.Use(*open);
  return CloseType(context, *open, arguments, 0);
}

Values Construct(Context& context, const Value& callee, Values& arguments) {
  Type& type = *callee.type;
  if (callee.is_xlua() && arguments[0].is(ValueKind::kType)) {
    // A type may share its name with a generic one, as Action does.
    const bool is_definition = type.definition != nullptr && MentionsParameter(type);
    Type* closed = is_definition ? CloseType(context, type, arguments, 0)
                                 : CloseByCall(context, NameOf(type), arguments);
    if (closed != nullptr)
      return Values::One(Value::Typed(ValueKind::kType, closed, callee.dialect));
  }
  if (callee.is_xlua() && MentionsParameter(type) && arguments[0].is(ValueKind::kUnknown) &&
      !arguments.items.empty()) {
    return {};
  }
  Value made = FromCSharp(context, &type, callee.dialect);
  made.may_have_more = made.is_temporary = false;
  const MemberGroup* constructors = context.groups.OfMethods(
      "the constructor of " + ShownNameOf(type), ConstructorsOf(context.types, type));
  if (type.kind == TypeKind::Delegate) {
    if (arguments.items.empty() || arguments[0].is(ValueKind::kUnknown)) return {};
    ToCSharp(context, {&type}, arguments.items.front(), callee.dialect);
  } else if (type.kind == TypeKind::Nullable) {
    return {};
  } else if (callee.is_xlua() && IsValueType(type.kind) && arguments.items.empty()) {
    if (arguments.is_open) context.Keep(constructors);
  } else if (constructors == nullptr) {
    const bool is_abstract = type.is(fb::TypeFlags::Abstract);
    context.Report(
        ShownNameOf(type) + " cannot be constructed: it " +
        (is_abstract ? "is abstract, static or an interface" : "has no public constructor"));
    return {};
  } else {
    CallCounted(context, Value::Methods(constructors, callee.dialect),
                Overloads(context, constructors->methods, callee.dialect), arguments, 0);
  }
  return made.is(ValueKind::kObject) ? Values::One(made) : Values{};
}

}  // namespace

Values Call(Context& context, const Value& callee, Values& arguments, bool has_colon) {
  switch (callee.kind) {
    case ValueKind::kMethods:
      return CallMethods(context, callee, arguments, has_colon);
    case ValueKind::kType:
      return Construct(context, callee, arguments);
    case ValueKind::kLibrary:
      return CallLibrary(context, callee, arguments);
    case ValueKind::kNamespace: {
      Type* closed = CloseByCall(context, std::string(callee.text), arguments);
      return Values::One(Value::Typed(ValueKind::kType, closed, callee.dialect));
    }
    case ValueKind::kObject:
      // C# gives back the Lua function itself for a delegate that was made from one, and that takes
      // any arguments. So the call is not checked.
      context.Keep(FindInvoke(context.types, *callee.type));
      return {};
    default:
      return {};
  }
}

Value Operate(Context& context, std::string_view symbol, Values operands) {
  const auto is_object = [](const Value& value) { return value.is(ValueKind::kObject); };
  const auto object = std::ranges::find_if(operands.items, is_object);
  if (object == operands.items.end()) return {};
  const DialectName dialect = object->dialect;
  // Lua evaluates `a > b` as `b < a`, and `a ~= b` as `not (a == b)`.
  if (symbol == ">" || symbol == ">=") {
    std::swap(operands.items.front(), operands.items.back());
    symbol = symbol == ">" ? "<" : "<=";
  } else if (symbol == "~=") {
    symbol = "==";
  }
  const auto* found = std::ranges::find_if(kOperators, [&](const Operator& known) {
    return known.symbol == symbol && known.operand_count == std::ssize(operands.items);
  });
  const auto is_nil = [](const Value& value) { return value.is(ValueKind::kNil); };
  if (found == kOperators.end() || is_nil(operands[0]) || is_nil(operands[1])) return {};

  std::vector<Member*> candidates;
  bool is_certain = true;
  for (const Value& operand : operands.items) {
    is_certain &= operand.is_number() || (is_object(operand) && !operand.may_have_more);
    if (!is_object(operand)) continue;
    for (Member* method :
         FindMethods(context.types, *operand.type, Scope::kStatic, found->method)) {
      if (std::ranges::count(candidates, method) == 0) candidates.push_back(method);
    }
  }
  const Value result = Overloads(context, candidates, dialect).Call(operands.items, false)[0];
  // An unknown operand may bring an operator of its own. Even so, `v * x` has v's type in practice.
  return is_certain || (is_object(operands[0]) && result.type == operands[0].type) ? result
                                                                                   : Value{};
}

}  // namespace zmeta::check
