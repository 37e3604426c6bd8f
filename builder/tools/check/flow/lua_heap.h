// The tables and functions that scripts make. Each stands for all that one place in a script makes,
// and a class stands for its instances too.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "builder/tools/check/flow/cell.h"

namespace zmeta::check {

struct LuaTable {
  Value value() { return {.kind = ValueKind::kTable, .table = this}; }

  std::unordered_map<std::string_view, Cell> fields;
  // Where it may inherit fields from.
  std::vector<LuaTable*> bases;
  // The function in whose body it is made. Null for a script's own body.
  const LuaFunction* maker = nullptr;
  // Whether it has functions that take `self`.
  bool is_class = false;
  // Whether `fields` has its literals too.
  bool keeps_data = false;
};

struct LuaFunction {
  Value value() { return {.kind = ValueKind::kFunction, .function = this}; }

  std::vector<Cell> parameters;
  std::vector<Cell> results;  // It is empty, or has kMaxResults.
  bool takes_self = false;
  bool is_fix = false;        // Its parameters are those of the C# methods that it replaces.
  LuaTable* owner = nullptr;  // The class that `self` is, if known.
};

class LuaHeap {
 public:
  static constexpr size_t kMaxResults = 3;

  // Each key that is no string, or is not known, counts as this one.
  static constexpr std::string_view kAnyKey = "[]";
  static std::string_view NameOf(const Value& key) {
    return key.is(ValueKind::kString) ? key.text : kAnyKey;
  }

  // The owner is a Lua table, or else anything that is not known.
  Value Read(const Value& owner, std::string_view name) const;
  void Write(const Value& owner, std::string_view name, const Value& value);
  // The same for a literal in a table's constructor, which tells nothing unless the field is also
  // given something else.
  void WriteData(LuaTable& table, std::string_view name, const Value& value);
  // From the next walk on, the table's literals count among its fields.
  void KeepData(LuaTable& table) { has_changed_ |= !std::exchange(table.keeps_data, true); }

  void Inherit(LuaTable& table, const Value& base);
  void SetMetatable(LuaTable& table, const Value& metatable);

  Values Call(LuaFunction& function, const Values& arguments);
  // For a function that goes where its calls may not be seen.
  void Escape(LuaFunction& function) {
    if (!function.is_fix) Call(function, {});
  }
  void Return(LuaFunction& function, const Values& results);

  // `path` is the script's file, and `body` must not move.
  void AddModule(const std::string& path, LuaFunction& body);
  // Of several scripts that have the name, it takes the one that lies nearest to `from`.
  // Empty if none has.
  std::optional<Value> Require(std::string_view name, const LuaFunction& from) const;

  LuaTable& globals() { return globals_; }
  // For a class that a call makes, and that a global holds.
  std::unordered_map<std::string_view, LuaTable>& global_classes() { return global_classes_; }
  Cells& cells() { return cells_; }

  // Ends a walk. Returns whether another could find out more.
  bool Settle();

 private:
  const Cell* FindInherited(const LuaTable& table, std::string_view name, int& steps_left) const;
  bool MayGetFromAnother(const LuaTable& table, std::string_view name, const Value& own) const;

  Cells cells_;
  LuaTable globals_;
  std::unordered_map<std::string_view, LuaTable> global_classes_;
  // For each name, what is stored under it in any table.
  std::unordered_map<std::string_view, Cell> by_name_;
  // The names that the last walk, and this one, have stored into a table that is not known.
  std::unordered_set<std::string_view> blind_writes_;
  std::unordered_set<std::string_view> new_blind_writes_;
  // Each script's path, with dots between the parts, a dot in front, and no file extension.
  std::unordered_map<const LuaFunction*, std::string> module_names_;
  // A script is listed under each ending of that name which starts at a dot.
  std::unordered_map<std::string_view, std::vector<const LuaFunction*>> modules_by_ending_;
  bool has_changed_ = false;
};

}  // namespace zmeta::check
