#include "builder/tools/check/flow/lua_heap.h"

#include <algorithm>
#include <utility>

#include "platform/text.h"

namespace zmeta::check {
namespace {

// A table with more is one that a library makes for many classes, and the rest would tell nothing.
constexpr size_t kMaxBases = 4;
constexpr int kMaxInheritanceSteps = 24;

const Cell* FindIn(const std::unordered_map<std::string_view, Cell>& cells, std::string_view name) {
  const auto found = cells.find(name);
  return found == cells.end() ? nullptr : &found->second;
}

// Loaders differ in whether they take dots or slashes, and most file systems ignore letter case.
std::string DottedNameOf(std::string_view path) {
  std::string name = '.' + FoldCase(path);
  std::ranges::replace_if(
      name, [](char c) { return c == '/' || c == '\\'; }, '.');
  for (const std::string_view ending : {".txt", ".bytes", ".lua", ".init"}) {
    if (name.ends_with(ending) && name != ending) name.resize(name.size() - ending.size());
  }
  return name;
}

}  // namespace

const Cell* LuaHeap::FindInherited(const LuaTable& table, std::string_view name,
                                   int& steps_left) const {
  for (const LuaTable* base : table.bases) {
    if (--steps_left < 0) break;
    const Cell* cell = FindIn(base->fields, name);
    if (cell == nullptr) cell = FindInherited(*base, name, steps_left);
    if (cell != nullptr) return cell;
  }
  return nullptr;
}

// A subclass or a mixin shares a class's `self`, and a function that copies fields can carry one
// into any table. Neither link can always be seen, so any other value of that name casts doubt.
bool LuaHeap::MayGetFromAnother(const LuaTable& table, std::string_view name,
                                const Value& own) const {
  if (&table == &globals_ || (!table.is_class && !blind_writes_.contains(kAnyKey))) return false;
  const Cell* anywhere = FindIn(by_name_, name);
  return anywhere != nullptr && anywhere->Read() != own;
}

Value LuaHeap::Read(const Value& owner, std::string_view name) const {
  const Cell* cell = nullptr;
  if (const LuaTable* table = owner.table) {
    if (const Cell* own = FindIn(table->fields, name)) {
      const Value value = own->Read();
      return value.AsGuessIf(owner.is_guess || blind_writes_.contains(name) ||
                             table->fields.contains(kAnyKey) ||
                             MayGetFromAnother(*table, name, value));
    }
    int steps_left = kMaxInheritanceSteps;
    cell = FindInherited(*table, name, steps_left);
  }
  if (cell == nullptr) cell = FindIn(by_name_, name);
  return cell ? cell->Read().AsGuessIf(true) : Value{};
}

void LuaHeap::Write(const Value& owner, std::string_view name, const Value& value) {
  if (value.is(ValueKind::kNil)) return;
  if (name != kAnyKey && owner.table != &globals_) cells_.Store(by_name_[name], value);
  if (owner.table == nullptr || owner.is_guess) new_blind_writes_.insert(name);
  if (owner.table == nullptr) return;
  LuaTable& table = *owner.table;
  cells_.Store(table.fields[name], value.AsGuessIf(owner.is_guess));
  // A constructor fills an instance that the class's methods then see as `self`.
  if (!table.is_class && table.bases.size() == 1 && table.bases.front()->is_class) {
    cells_.Store(table.bases.front()->fields[name], value.AsGuessIf(owner.is_guess));
  }
  LuaFunction* method = value.is_guess || owner.is_guess ? nullptr : value.function;
  if (method != nullptr && method->takes_self && method->owner == nullptr && &table != &globals_) {
    method->owner = &table;
    table.is_class = has_changed_ = true;
  }
}

void LuaHeap::WriteData(LuaTable& table, std::string_view name, const Value& value) {
  if (table.keeps_data || (!table.fields.empty() && table.fields.contains(name)))
    cells_.Store(table.fields[name], value);
}

void LuaHeap::Inherit(LuaTable& table, const Value& base) {
  if (base.table == nullptr || base.table == &table || table.bases.size() == kMaxBases ||
      std::ranges::count(table.bases, base.table) > 0) {
    return;
  }
  table.bases.push_back(base.table);
  has_changed_ = true;
}

void LuaHeap::SetMetatable(LuaTable& table, const Value& metatable) {
  if (metatable.table == nullptr) return;
  const Cell* index = FindIn(metatable.table->fields, "__index");
  Inherit(table, index && !metatable.table->is_class ? index->Read() : metatable);
}

Values LuaHeap::Call(LuaFunction& function, const Values& arguments) {
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    if (i < arguments.items.size() || arguments.may_continue) {
      cells_.Store(function.parameters[i], arguments[i]);
    }
  }
  Values results;
  for (const Cell& result : function.results) {
    if (result.is_used()) results.items.push_back(result.Read());
  }
  // A call may return nothing at all, so only what is known stands for a value.
  while (!results.items.empty() && results.items.back().is(ValueKind::kUnknown))
    results.items.pop_back();
  return results;
}

void LuaHeap::Return(LuaFunction& function, const Values& results) {
  function.results.resize(kMaxResults);
  for (size_t i = 0; i < kMaxResults && (i < results.items.size() || results.may_continue); ++i) {
    cells_.Store(function.results[i], results[i]);
  }
}

void LuaHeap::AddModule(const std::string& path, LuaFunction& body) {
  const std::string_view name = module_names_[&body] = DottedNameOf(path);
  for (size_t dot = 0; dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
    modules_by_ending_[name.substr(dot)].push_back(&body);
  }
}

std::optional<Value> LuaHeap::Require(std::string_view name, const LuaFunction& from) const {
  const auto modules = modules_by_ending_.find(DottedNameOf(name));
  if (modules == modules_by_ending_.end()) return std::nullopt;
  const std::string& own = module_names_.at(&from);
  const auto nearness = [&](const LuaFunction* module) {
    return std::ranges::mismatch(own, module_names_.at(module)).in1 - own.begin();
  };
  const LuaFunction* nearest = nullptr;
  int count = 0;
  for (const LuaFunction* module : modules->second) {
    if (module == &from) continue;
    if (++count == 1 || nearness(module) > nearness(nearest)) nearest = module;
  }
  if (nearest == nullptr) return std::nullopt;
  if (nearest->results.empty()) return Value{};
  return nearest->results.front().Read().AsGuessIf(count > 1);
}

bool LuaHeap::Settle() {
  const bool has_changed = cells_.Settle() || has_changed_ || blind_writes_ != new_blind_writes_;
  blind_writes_ = std::exchange(new_blind_writes_, {});
  has_changed_ = false;
  return has_changed;
}

}  // namespace zmeta::check
