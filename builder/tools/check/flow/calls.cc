#include "builder/tools/check/flow/calls.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/library.h"
#include "builder/tools/check/flow/overloads.h"
#include "platform/error.h"
#include "schema/model/interiors.h"
#include "schema/model/relations.h"

namespace zmeta::check {
namespace {

// `skipped` arguments at the front are no parameters of the method.
Values CallCounted(Context& context, const Value& callee, const Overloads& overloads,
                   Values& arguments, size_t skipped) {
  const auto given = std::span(arguments.items).subspan(std::min(skipped, arguments.items.size()));
  if (overloads.AnyTakes(given.size(), arguments.may_continue) || overloads.are_lenient()) {
    return overloads.Call(given, arguments.may_continue);
  }
  // The Player then says what the Editor does, and not that the method was stripped.
  context.Keep(callee.methods);
  if (!callee.may_have_more) {
    context.Report(callee.methods->name + " takes " + overloads.DescribeCounts() + ", not " +
                   std::to_string(given.size()) + (arguments.may_continue ? " or more" : ""));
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
  if (count == 0) return !arguments.may_continue;
  const Value first = arguments[0];
  if (first.is_plain()) return true;
  if (IsForeignStruct(context, first, *callee.methods)) return true;
  if (callee.may_have_more || (overloads.are_lenient() && first.is(ValueKind::kObject))) {
    return false;
  }
  return overloads.AnyTakes(count, arguments.may_continue) &&
         !overloads.AnyTakes(count - 1, arguments.may_continue);
}

Values CallMethods(Context& context, const Value& callee, Values& arguments, bool has_colon) {
  const MemberGroup& group = *callee.methods;
  const Overloads overloads(context, group.methods, callee.dialect);
  const bool is_static = group.methods.front()->is(fb::MemberFlags::Static);
  // xLua takes a type table for a System.Type or an object, and ignores it if nothing is wanted.
  if (is_static && has_colon && arguments[0].is(ValueKind::kType) &&
      !(callee.is_xlua() && (overloads.AnyTakes(arguments.items.size(), arguments.may_continue) ||
                             (overloads.are_lenient() && overloads.AnyTakes(0, false))))) {
    context.Report(group.name + " is static; call it with a dot");
  } else if (!is_static && arguments[0].is(ValueKind::kType) && !callee.is_xlua()) {
    context.Report(group.name + " belongs to an instance, not to the type");
  } else if (!is_static && !has_colon && LacksReceiver(context, callee, overloads, arguments)) {
    context.Report(group.name + " is an instance method; call it with a colon");
  } else if (!callee.may_have_more || is_static || arguments.items.empty() ||
             !overloads.AreRuledOut(std::span(arguments.items).subspan(1))) {
    Values results = CallCounted(context, callee, overloads, arguments, is_static ? 0 : 1);
    if (callee.may_have_more && results.items.empty()) results.may_continue = true;
    return results;
  } else {
    KeepCallable(context, group.methods);
  }
  return {};
}

// `CS.A.List(CS.System.Int32)`. Null if it is no such call.
Type* CloseByCall(Context& context, const std::string& name, const Values& arguments) {
  Type* open = context.index.Find(Concat(name, "`", arguments.items.size()));
  if (open == nullptr || arguments.may_continue) return nullptr;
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
  Type& unlifted = Unlifted(type);
  if (IfKnown(unlifted) == nullptr) return {};
  Value made = FromCSharp(context, &unlifted, callee.dialect);
  made.may_have_more = made.is_temporary = false;
  const MemberGroup* constructors = context.groups.OfMethods(
      "the constructor of " + ShownNameOf(unlifted),
      callee.is_xlua() ? xlua_rules::ShownConstructorsOf(context.types, unlifted)
                       : ConstructorsOf(context.types, unlifted));
  const Construction construction = ConstructionOf(type, callee.dialect);
  if (construction == Construction::kConversion) {
    if (arguments[0].is(ValueKind::kUnknown)) return {};
    ToCSharp(context, {&unlifted}, arguments.items.front(), callee.dialect);
  } else if (construction == Construction::kConstructorOrDefault && arguments.items.empty()) {
    if (arguments.may_continue) context.Keep(constructors);
  } else if (constructors != nullptr) {
    CallCounted(context, Value::Methods(constructors, callee.dialect),
                Overloads(context, constructors->methods, callee.dialect), arguments, 0);
  } else {
    const bool is_abstract = type.is(fb::TypeFlags::Abstract);
    context.Report(
        ShownNameOf(type) + " cannot be constructed: it " +
        (is_abstract ? "is abstract, static or an interface" : "has no public constructor"));
    return {};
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

// Lua evaluates `a > b` as `b < a`, and `a ~= b` as `not (a == b)`.
const Operator* OperatorOf(std::string_view symbol, size_t operand_count) {
  if (symbol == ">" || symbol == ">=") symbol = symbol == ">" ? "<" : "<=";
  if (symbol == "~=") symbol = "==";
  const auto* found = std::ranges::find_if(kOperators, [&](const Operator& known) {
    return known.symbol == symbol && std::cmp_equal(known.operand_count, operand_count);
  });
  return found == kOperators.end() ? nullptr : found;
}

Value Operate(Context& context, std::string_view symbol, Values operands) {
  const auto is_object = [](const Value& value) { return value.is(ValueKind::kObject); };
  const auto object = std::ranges::find_if(operands.items, is_object);
  if (object == operands.items.end()) return {};
  const DialectName dialect = object->dialect;
  if (symbol == ">" || symbol == ">=") std::swap(operands.items.front(), operands.items.back());
  const Operator* found = OperatorOf(symbol, operands.items.size());
  const auto is_nil = [](const Value& value) { return value.is(ValueKind::kNil); };
  if (found == nullptr || is_nil(operands[0]) || is_nil(operands[1])) return {};

  const bool is_certain = std::ranges::all_of(operands.items, [&](const Value& operand) {
    return operand.is_number() || (is_object(operand) && !operand.may_have_more);
  });
  // The right operand's type is asked only if no operator of the left one's fits.
  std::vector<Value> results;
  for (const Value& operand : operands.items) {
    if (!is_object(operand)) continue;
    const Overloads own(
        context, FindMethods(context.types, *operand.type, Scope::kStatic, found->method), dialect);
    if (own.AreRuledOut(operands.items)) continue;
    results.push_back(own.Call(operands.items, false)[0]);
    if (own.ChooseAsTheRuntimeWould(operands.items) != nullptr) break;
  }
  if (results.empty() || results.front() != results.back()) return {};
  const Value& result = results.front();
  // An unknown operand may bring an operator of its own. Even so, `v * x` has v's type in practice.
  return is_certain || (is_object(operands[0]) && result.type == operands[0].type) ? result
                                                                                   : Value{};
}

}  // namespace zmeta::check
