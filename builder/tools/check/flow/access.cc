#include "builder/tools/check/flow/access.h"

#include <algorithm>
#include <array>

#include "builder/tools/check/flow/calls.h"
#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/members.h"
#include "builder/tools/check/flow/names.h"
#include "platform/error.h"
#include "schema/model/relations.h"

namespace zmeta::check {
namespace {

// What `require` gives for a module that is no script, such as one in C. No script can spell it.
constexpr std::string_view kForeignModule = "<foreign module>";

bool IsLuaLibrary(const Value& value) {
  return value.is(ValueKind::kLibrary) && IsNameOfLuaLibrary(value.text);
}

// The functions in those libraries that CallLuaLibrary knows.
constexpr auto kFollowedFunctions = std::to_array<std::string_view>(
    {"table.insert", "debug.setmetatable", "xlua.util.state", "xlua.util.hotfix_ex"});

// `util.state(object, fields)`
void AddState(Context& context, const Value& object, const Value& fields) {
  if (fields.table == nullptr) {
    if (object.is(ValueKind::kObject)) AddName(context, object, {});
    return;
  }
  context.heap.KeepData(*fields.table);
  for (const auto& [name, cell] : fields.table->fields) context.knowledge.added_names.insert(name);
}

bool IsCSharpSide(const Value& value) {
  return value.kind > ValueKind::kLibrary ||
         (value.is(ValueKind::kLibrary) && IsLibraryTable(value.text));
}

void NoteDoubt(Context& context, const Value& owner, std::string_view name, bool is_write) {
  context.notes->doubtful_uses.push_back({name, context.place.line, is_write,
                                          context.place.is_callee, context.ExcusesMissing(name),
                                          owner});
}

// For a name on a value that is, or is guessed to be, of C#'s side. A member's name is a mention
// even where it is followed, since C# can store into Lua's tables and a derived class can hide it.
void NoteCSharpUse(Context& context, const Value& owner, std::string_view name, bool is_write) {
  if (owner.has_members()) ++context.notes->followed_use_count;
  if (owner.is_guess || owner.has_members()) {
    context.mentions[name].Count(is_write);
  } else {
    context.mentions[name].is_in_path = true;
  }
  if (owner.is_guess) NoteDoubt(context, owner, name, is_write);
}

// The functions of Lua's own through which values pass. False for any other.
bool CallLuaLibrary(Context& context, const LuaFunction& script, std::string_view name,
                    const Values& arguments, Values& results) {
  if (name == "require" && arguments[0].is(ValueKind::kString) && arguments[0].text != "zmeta") {
    const std::string_view module = arguments[0].text;
    const std::optional<Value> own = context.heap.Require(module, script);
    results.items = {own ? *own
                         : Value::Text(ValueKind::kLibrary,
                                       IsNameOfLuaLibrary(module) ? module : kForeignModule)};
  } else if (name == "setmetatable" && arguments[0].table != nullptr) {
    context.heap.SetMetatable(*arguments[0].table, arguments[1]);
    results = Values::One(arguments[0]);
  } else if (name == "ipairs" && arguments[0].is(ValueKind::kObject) && !arguments[0].is_xlua()) {
    ReadAny(context, arguments[0], {ValueKind::kInteger});
  } else if (name == "table.insert" && arguments.items.size() > 1) {
    context.heap.Write(arguments[0], LuaHeap::kAnyKey, arguments.items.back());
  } else if (name == "xlua.util.state") {
    AddState(context, arguments[0], arguments[1]);
    results = Values::One(arguments[1]);
  } else if (name == "debug.setmetatable" && arguments[0].is(ValueKind::kObject)) {
    PatchMetatable(context, arguments[0], {});
  } else if (name == "pairs" && arguments[0].is(ValueKind::kType) && arguments[0].is_xlua()) {
    context.Using(/*is_guess=*/true,
                  [&] { return KeepListedStatics(context, arguments[0]), Values{}; });
  } else if (name == "rawset" && !IsCSharpSide(arguments[0]) &&
             !arguments[0].is(ValueKind::kLibrary)) {
    context.heap.Write(arguments[0], LuaHeap::NameOf(arguments[1]), arguments[2]);
  } else {
    return false;
  }
  return true;
}

// `GetComponent(typeof(T))` gives a T, and under xLua its members are seen with no cast.
void GuessResultFromTypeArgument(Context& context, const Values& arguments, Values& results) {
  if (results.items.empty() || !results.items.front().may_have_more) return;
  Value& result = results.items.front();
  for (const Value& argument : arguments.items) {
    Type* named = argument.reflected;
    if (named != nullptr && named != result.type && Inherits(context.types, *named, *result.type)) {
      result = FromCSharp(context, named, result.dialect).AsGuessIf(true);
      return;
    }
  }
}

}  // namespace

bool IsNameOfLuaLibrary(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>({kForeignModule, "coroutine", "debug",
                                                           "io", "math", "os", "package", "string",
                                                           "table", "uint64", "utf8", "xlua.util"});
  return std::ranges::count(kNames, name) > 0;
}

Value ReadAny(Context& context, const Value& owner, const Value& key) {
  const bool is_named = key.is(ValueKind::kString);
  if (IsCSharpSide(owner)) {
    if (is_named) NoteCSharpUse(context, owner, key.text, /*is_write=*/false);
    if (!is_named) ++context.mentions["get_Item"].reads;
    return context.Using(owner.is_guess, [&] { return Values::One(Read(context, owner, key)); })[0];
  }
  if (IsLuaLibrary(owner)) {
    if (key.text == "sort" || key.text == "min" || key.text == "max")
      ++context.mentions["op_LessThan"].reads;
    const auto* known = std::ranges::find(kFollowedFunctions, Concat(owner.text, ".", key.text));
    return known != kFollowedFunctions.end() ? Value::Text(ValueKind::kLibrary, *known) : Value{};
  }
  if (owner.is(ValueKind::kString)) return {};
  const std::string_view name = LuaHeap::NameOf(key);
  const bool is_there =
      owner.table != nullptr && !owner.is_guess && owner.table->fields.contains(name);
  // A table that is given the field may still be a wrapper, which hands it on to an object.
  ++context.mentions[is_named ? name : "get_Item"].reads;
  if (is_named && !is_there) NoteDoubt(context, owner, name, /*is_write=*/false);
  return context.heap.Read(owner, name);
}

void WriteAny(Context& context, const Value& owner, const Value& key, Value& value) {
  const bool is_named = key.is(ValueKind::kString);
  if (IsCSharpSide(owner)) {
    if (is_named) NoteCSharpUse(context, owner, key.text, /*is_write=*/true);
    if (!is_named) ++context.mentions["set_Item"].reads;
    if (value.is_guess) value = {};
    context.Using(owner.is_guess, [&] { return Write(context, owner, key, value), Values{}; });
    return;
  }
  const std::string_view name = LuaHeap::NameOf(key);
  const bool is_table = (owner.table != nullptr && !owner.is_guess) || IsLuaLibrary(owner);
  if (!is_named) {
    if (!is_table) ++context.mentions["set_Item"].reads;
  } else if (is_table || value.is(ValueKind::kFunction) || value.is(ValueKind::kTable)) {
    context.mentions[name].is_key = true;
  } else {
    ++context.mentions[name].blind_writes;
    NoteDoubt(context, owner, name, /*is_write=*/true);
  }
  context.heap.Write(owner, name, value);
}

Values CallAny(Context& context, const LuaFunction& script, const Value& callee, Values& arguments,
               bool has_colon) {
  Values results;
  for (const Value& argument : arguments.items) {
    const bool may_change_it =
        argument.is(ValueKind::kMetatable) && callee.kind <= ValueKind::kUnknown;
    if (may_change_it) PatchMetatable(context, argument, {});
  }
  if (callee.function != nullptr) {
    Values given = arguments;
    for (Value& argument : given.items) argument = argument.AsGuessIf(callee.is_guess);
    results = context.heap.Call(*callee.function, given);
    for (Value& result : results.items) result = result.AsGuessIf(callee.is_guess);
    return results;
  }
  const bool is_library = callee.is(ValueKind::kLibrary);
  if (is_library && CallLuaLibrary(context, script, callee.text, arguments, results))
    return results;
  if (callee.kind <= ValueKind::kUnknown) return results;

  // A guessed argument must not choose an overload. A library's function just passes the doubt on.
  Values given = arguments;
  bool is_guess = callee.is_guess;
  for (Value& argument : given.items) {
    is_guess |= is_library && argument.is_guess;
    if (!is_library && argument.is_guess) argument = {};
  }
  results = context.Using(is_guess, [&] {
    Values own = Call(context, callee, given, has_colon);
    GuessResultFromTypeArgument(context, arguments, own);
    return own;
  });
  for (size_t i = 0; i < given.items.size(); ++i) {
    if (given.items[i].is(ValueKind::kFunction))
      arguments.items[i] = given.items[i].AsGuessIf(is_guess);
  }
  return results;
}

Value OperateOnAny(Context& context, std::string_view symbol, const Values& operands) {
  const auto has = [&](auto is_wanted) { return std::ranges::any_of(operands.items, is_wanted); };
  const bool is_guess = has([](const Value& operand) { return operand.is_guess; });
  if (is_guess || has([](const Value& operand) { return !operand.is_plain(); })) {
    if (const Operator* known = OperatorOf(symbol, operands.items.size()))
      ++context.mentions[known->method].reads;
  }
  if (!has([](const Value& operand) { return operand.is(ValueKind::kObject); })) return {};
  return context.Using(is_guess,
                       [&] { return Values::One(Operate(context, symbol, operands)); })[0];
}

Values IterateAny(Context& context, const Value& collection) {
  if (collection.table != nullptr)
    return {{Value{}, context.heap.Read(collection, LuaHeap::kAnyKey)}};
  return context.Using(collection.is_guess, [&] { return Iterate(context, collection); });
}

}  // namespace zmeta::check
