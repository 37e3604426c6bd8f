#include "builder/tools/check/flow/conversions.h"

#include <queue>
#include <set>
#include <utility>
#include <vector>

#include "schema/model/awaiting.h"
#include "schema/model/ranking.h"
#include "schema/model/relations.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {
namespace {

// The fields and properties that a Table or UnpackedValues rule lists.
std::vector<ValueMember> PartsOf(Context& context, const MarshalledType& target) {
  std::vector<ValueMember> parts;
  for (size_t i = 0; i < target.rule.part_count(); ++i) {
    const auto part = FindValue(context.types, Unlifted(*target.type), target.rule.part(i).name);
    if (part) parts.push_back(*part);
  }
  return parts;
}

// Keeps what converts one Lua value, and any values inside it.
class ConversionKeeper {
 public:
  // `fills_objects` says that the value is a table, which the xLua dialect can make objects of.
  ConversionKeeper(Context& context, bool fills_objects)
      : context_(context), types_(context.types), fills_objects_(fills_objects) {}

  void Keep(const MarshalledType& target) {
    for (pending_.push(target); !pending_.empty(); pending_.pop()) {
      tools::UnlessRefused([&] { Visit(pending_.front()); });
    }
  }

 private:
  // A generic type can lead to ever larger ones. The nearest types are visited first, so a limit
  // cuts off only those that no script would nest so deeply.
  static constexpr size_t kMaxTypes = 1000;

  void Visit(const MarshalledType& target) {
    Type& type = Unlifted(*target.type);
    if (IfKnown(type) == nullptr || seen_.size() == kMaxTypes ||
        !seen_.emplace(&type, target.rule.record).second) {
      return;
    }
    for (const bool from_float : {false, true}) {
      for (Member* conversion : ConversionsTo(types_, type, nullptr, from_float))
        KeepCall(conversion);
    }
    if (type.kind == TypeKind::Vector) {
      pending_.push(AsOneValue(type.element()));
    } else if (Member* invoke = FindInvoke(types_, type)) {
      context_.Keep(invoke);
      pending_.push(types_.SignatureOf(*invoke).result);
    } else if (IsGivenAsynchronously(target) && !type.arguments.empty()) {
      pending_.push(AsOneValue(type.element()));
    } else if (target.rule.part_count() > 0) {
      context_.Keep(FindDefaultConstructor(types_, type));
      for (const ValueMember& part : PartsOf(context_, target)) KeepCall(part.writer);
    } else if (fills_objects_ && xlua_rules::CanBeFilled(types_, type)) {
      KeepFilling(type);
    }
  }

  // For a method, a setter or a field that is given Lua values.
  void KeepCall(Member* member) {
    if (member == nullptr || member->is_open()) return;
    context_.Keep(member);
    const Signature& signature = types_.SignatureOf(*member);
    if (!member->is_method()) pending_.push(signature.result);
    for (const Parameter& parameter : signature.parameters) pending_.push(parameter);
  }

  void KeepFilling(Type& type) {
    context_.Keep(FindDefaultConstructor(types_, type));
    if (Member* store = xlua_rules::FindItemStore(types_, type)) return KeepCall(store);
    for (const auto& [name, value] : xlua_rules::FilledMembersOf(types_, type)) {
      KeepCall(value.writer);
    }
  }

  Context& context_;
  TypeSystem& types_;
  bool fills_objects_;
  std::queue<MarshalledType> pending_;
  std::set<std::pair<Type*, const fb::MarshalRule*>> seen_;
};

}  // namespace

Value FromCSharp(Context& context, const MarshalledType& source, DialectName dialect) {
  Type& type = Unlifted(*source.type);
  if (IfKnown(type) == nullptr || type.kind == TypeKind::Void || !context.types.Shows(*type.record))
    return {};
  // A Nullable's value crosses by the rule of its own type.
  const MarshalledType crossing =
      &type != source.type && source.rule.record == nullptr ? AsOneValue(type) : source;
  if (crossing.rule.kind == fb::MarshalKind::UserData && type.kind == TypeKind::String)
    return Value::Typed(ValueKind::kObject, &type, dialect);
  const bool shows_actual_type = crossing.rule.kind == fb::MarshalKind::ActualTypeUserData;
  if (crossing.rule.kind != fb::MarshalKind::Default && !shows_actual_type) {
    for (const ValueMember& part : PartsOf(context, crossing)) context.Keep(part.reader);
    return {};
  }
  const bool is_xlua = dialect == DialectName::kXLua;
  if (!is_xlua && (IsInteger(type.kind) || type.kind == TypeKind::Enum)) {
    return {.is_some_integer = &type == source.type};
  }
  // Under xLua, a byte[] is a string, and an `object` may turn out to be any Lua value.
  if (type.is_bytes() || type.kind == TypeKind::Object ? is_xlua : xlua_rules::IsUnboxed(type))
    return {};

  Value value = Value::Typed(ValueKind::kObject, &type, dialect);
  value.is_temporary = IsValueType(type.kind);
  value.may_be_nil = &type != source.type;
  value.may_have_more = (is_xlua || shows_actual_type) && !type.is(fb::TypeFlags::Sealed);
  return value;
}

Value FromCSharp(Context& context, Type* type, DialectName dialect) {
  return type ? FromCSharp(context, AsOneValue(*type), dialect) : Value{};
}

void ToCSharp(Context& context, const MarshalledType& target, Value& value, DialectName dialect) {
  Type& type = Unlifted(*target.type);
  if (IfKnown(type) == nullptr || value.is(ValueKind::kNil)) return;
  if (value.is(ValueKind::kObject)) {
    if (value.type == &type) return;
    context.Keep(ConversionsTo(context.types, *target.type, value.type, /*from_float=*/false));
  }
  if (value.is(ValueKind::kUnknown)) context.targets_of_unknowns.insert(&type);
  ConversionKeeper keeper(context, dialect == DialectName::kXLua && value.is(ValueKind::kTable));
  keeper.Keep(target);
  if (&type != target.type) keeper.Keep(AsOneValue(type));
  if (type.kind == TypeKind::Delegate && value.is(ValueKind::kFunction)) {
    value.type = &type;
    value.dialect = dialect;
  }
}

void KeepCallable(Context& context, std::span<Member* const> methods) {
  context.Keep(methods);
  ConversionKeeper keeper(context, /*fills_objects=*/false);
  for (Member* method : methods) {
    tools::UnlessRefused([&] {
      Member& closed = context.types.WithStandIns(*method, kUnknownType);
      for (const Parameter& parameter : context.types.SignatureOf(closed).parameters)
        keeper.Keep(parameter);
    });
  }
}

Values CallbackParameters(Context& context, const Value& function) {
  Values values;
  Member* invoke = function.type ? FindInvoke(context.types, *function.type) : nullptr;
  if (invoke == nullptr) return values;
  const Signature& signature = context.types.SignatureOf(*invoke);
  for (const Parameter& parameter : signature.parameters) {
    const Passing passing = PassingOf(signature, parameter, function.dialect);
    if (passing == Passing::kNothing || passing == Passing::kSpread) continue;
    const Value value = FromCSharp(context, parameter, function.dialect);
    const bool is_handle = passing == Passing::kHandle || passing == Passing::kHandleOfReference;
    values.items.insert(values.items.end(), parameter.width(), is_handle ? Value{} : value);
  }
  return values;
}

Values Iterate(Context& context, const Value& collection) {
  if (!collection.is(ValueKind::kObject)) return {};
  context.Keep("System.Collections.IEnumerable", "GetEnumerator");
  context.Keep("System.Collections.IEnumerator", "MoveNext");
  context.Keep("System.Collections.IEnumerator", "Current");
  context.Keep("System.IDisposable", "Dispose");

  Type* element = FindSequenceElement(context.types, *collection.type);
  if (element == nullptr || element->kind == TypeKind::Object) return {};
  const auto crossed = [&](Type* type) { return FromCSharp(context, type, collection.dialect); };
  if (IsKeyValuePair(*element))
    return {{crossed(element->arguments[0]), crossed(element->arguments[1])}};
  return {{Value{}, crossed(element)}};
}

}  // namespace zmeta::check
