// Help with names: "did you mean" for errors, and the names that a REPL can complete.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/lua/state/type_view.h"

namespace zmeta::lua {

// Under this key, the metatable of a table that fills itself has a function that lists its names.
inline constexpr char kNamesEvent[] = "__names";

class Hints {
 public:
  // Remembers the last member that a script asked for in vain. It allocates nothing.
  void NoteMiss(TypeView& view, Scope scope, std::string_view name) {
    missed_view_ = &view;
    missed_scope_ = scope;
    missed_size_ = name.copy(missed_name_.data(), missed_name_.size());
  }
  // A further line for Lua's message, if that is about the nil which the last miss gave.
  std::string ExplainNil(std::string_view message) const;

  // An empty list to fill, and then to return to Lua as a sequence. It is kept here because Lua
  // may raise while it is being copied.
  std::vector<std::string_view>& StartNames() {
    names_.clear();
    return names_;
  }
  int ReturnNames(lua_State* L) const;

 private:
  TypeView* missed_view_ = nullptr;
  Scope missed_scope_ = Scope::kStatic;
  size_t missed_size_ = 0;
  std::array<char, 64> missed_name_{};

  std::vector<std::string_view> names_;
};

// ". Did you mean 'X'?", or empty.
std::string SuggestMember(const Type& type, Scope scope, std::string_view wrong);

// Appends the full names of the plan's types that scripts can name.
void ListTypeNames(const Plan& plan, std::vector<std::string_view>& names);

// A message handler. It adds a traceback, and a suggestion if the error is about the nil that a
// misspelt name has just given.
int ExplainError(lua_State* L);

// Returns a sequence of the names that its argument answers to, beyond its raw keys. With a true
// second argument, a type or an object gives only its methods.
int ListNames(lua_State* L);

}  // namespace zmeta::lua
