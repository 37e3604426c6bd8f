// What the analysis knows about a Lua value.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "schema/model/members.h"
#include "schema/model/ranking.h"

namespace zmeta::check {

// What a name means in a type, in a form that a Value can point to.
struct MemberGroup {
  bool is_methods() const { return !methods.empty(); }

  std::string name;  // With the type's: "Game.Player.Jump".
  std::vector<Member*> methods;
  ValueMember value{};  // If there are no methods.
};

// Makes and owns them. Equal requests give the same group, so groups compare by address.
class MemberGroups {
 public:
  explicit MemberGroups(TypeSystem& types) : types_(types) {}

  // By name or by signature key. Null if there is none.
  const MemberGroup* Find(Type& type, Scope scope, std::string_view name);
  // The same, with what xlua.private_accessible adds to the name. Null if it adds nothing.
  const MemberGroup* FindOpened(Type& type, Scope scope, std::string_view name);
  // Null if the list is empty.
  const MemberGroup* OfMethods(const std::string& name, Candidates methods);

 private:
  TypeSystem& types_;
  std::map<std::tuple<Type*, Scope, std::string>, std::optional<MemberGroup>> by_name_;
  std::map<std::tuple<Type*, Scope, std::string>, MemberGroup> opened_by_name_;
  std::map<std::pair<std::string, std::vector<Member*>>, MemberGroup> by_methods_;
};

// For a kLibrary's path: whether it is one of zmeta's own tables.
inline bool IsLibraryTable(std::string_view path) {
  return path == "zlua" || path == "zlua.types" || path == "xlua" || path == "zmeta";
}

struct LuaFunction;
struct LuaTable;

enum class ValueKind : uint8_t {
  // The first eight are those of LuaKind.
  kNil,
  kBoolean,
  kInteger,     // `number`. For an enum's constant, `type` is that enum.
  kWholeFloat,  // `number`
  kFloat,
  kString,    // `text`
  kFunction,  // `function`. `type` is the delegate that it becomes, if known.
  kTable,     // `table`
  kUnknown,
  kLibrary,    // Any other global, or a field of one. `text` is the path: "zlua.cast".
  kMetatable,  // That of a C# type or object. `type`
  kRoot,       // `CSharp`
  kAssembly,   // `text`
  kNamespace,  // `CS` and what lies under it. `text` is the dotted name.
  kType,       // `type`
  kObject,     // `type` is the declared one.
  kMethods,    // `methods`
};

static_assert(static_cast<LuaKind>(ValueKind::kTable) == LuaKind::kTable);

struct Value {
  static Value Text(ValueKind kind, std::string_view text,
                    DialectName dialect = DialectName::kZLua) {
    return {.kind = kind, .dialect = dialect, .text = text};
  }
  // Unknown if the type is.
  static Value Typed(ValueKind kind, Type* type, DialectName dialect) {
    return type != nullptr ? Value{.kind = kind, .dialect = dialect, .type = type} : Value{};
  }
  static Value Methods(const MemberGroup* methods, DialectName dialect) {
    if (methods == nullptr) return {};
    return {.kind = ValueKind::kMethods, .dialect = dialect, .methods = methods};
  }

  bool is(ValueKind wanted) const { return kind == wanted; }
  bool is_number() const { return kind >= ValueKind::kInteger && kind <= ValueKind::kFloat; }
  bool is_plain() const { return kind <= ValueKind::kTable; }
  bool has_members() const { return is(ValueKind::kType) || is(ValueKind::kObject); }
  bool is_table_of_globals() const {
    return is(ValueKind::kLibrary) && (text == "_G" || text == "_ENV");
  }
  bool is_xlua() const { return dialect == DialectName::kXLua; }
  Value AsGuessIf(bool is_doubtful) const {
    Value copy = *this;
    copy.is_guess |= is_doubtful && !is(ValueKind::kUnknown);
    return copy;
  }
  bool operator==(const Value&) const = default;

  ValueKind kind = ValueKind::kUnknown;
  DialectName dialect = DialectName::kZLua;  // That of the root global which it came from.
  // Whether an object may show more members than `type` has, or methods may have more overloads.
  // That is so in the xLua dialect, whose objects show their run-time types, and under the marshal
  // rule ActualTypeUserData.
  bool may_have_more = false;
  // It is this in one way that the scripts can run, but may be something else in another. Only a
  // name that nothing at all has is reported for such a value.
  bool is_guess = false;
  // A struct that was just read from C#, and that no variable holds.
  bool is_temporary = false;
  // It comes from a Nullable, or from a local that is also given nil.
  bool may_be_nil = false;
  // An unknown value that C# has given as an integer or an enum.
  bool is_some_integer = false;
  // For an argument that is certainly neither a numeral nor arithmetic: the name of the field that
  // it was read from, which an enum may have too, or else nothing.
  std::optional<std::string_view> unworded{};
  int64_t number = 0;
  std::string_view text{};
  Type* type = nullptr;
  const MemberGroup* methods = nullptr;
  // For the System.Type of a known type, that type.
  Type* reflected = nullptr;
  LuaTable* table = nullptr;
  LuaFunction* function = nullptr;
};

// Arguments or results.
struct Values {
  static Values One(const Value& value) { return {{value}, false}; }

  Value operator[](size_t index) const { return index < items.size() ? items[index] : Value{}; }

  std::vector<Value> items;
  // Any number of unknown values may follow.
  bool may_continue = true;
};

}  // namespace zmeta::check
