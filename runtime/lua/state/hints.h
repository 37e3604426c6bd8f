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
  // Remembers that a script has asked for a member in vain. It allocates nothing.
  void NoteMiss(TypeView& view, Scope scope, vm::Slot key) {
    Miss& miss = PlaceOf(view, key);
    miss.view = &view;
    miss.scope = scope;
    miss.size = static_cast<uint32_t>(ToText(key).copy(miss.name.data(), miss.name.size()));
    last_miss_ = &miss;
  }
  // Notes a recent miss again, and returns false for any other key. Scripts test for a member each
  // frame, and this spares them a search of the plans.
  bool RepeatMiss(const TypeView& view, Scope scope, vm::Slot key) {
    const Miss& miss = PlaceOf(view, key);
    const bool is_same = key.is_short_string() && miss.view == &view && miss.scope == scope &&
                         miss.text() == key.text();
    if (is_same) last_miss_ = &miss;
    return is_same;
  }
  // For when types may have gained members.
  void ForgetMisses() { misses_ = {}; }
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
  struct Miss {
    std::string_view text() const { return {name.data(), size}; }

    const TypeView* view;
    Scope scope;
    uint32_t size;
    std::array<char, 64> name;  // What is cut to this length equals no short string.
  };

  Miss& PlaceOf(const TypeView& view, vm::Slot key) {
    const uint32_t hash = key.is_short_string() ? key.short_string_hash() : 0;
    return misses_[(hash + view.id) % misses_.size()];
  }

  std::array<Miss, 32> misses_{};
  const Miss* last_miss_ = misses_.data();

  std::vector<std::string_view> names_;
};

// ". Did you mean 'X'?", or empty. A sandbox gets none, since the member may be forbidden.
std::string SuggestMember(const TypeView& view, Scope scope, std::string_view wrong);

// Appends the full names of the plan's types that scripts can name.
void ListTypeNames(const Plan& plan, std::vector<std::string_view>& names);

// Pushes the text of the error at the absolute `index`, with the thread's traceback from `level`,
// and a suggestion if the error is about the nil that a misspelt name has just given.
void PushExplanation(lua_State* L, int index, lua_State* thread, int level);
// The same as a message handler.
int ExplainError(lua_State* L);

// Returns a sequence of the names that its argument answers to, beyond its raw keys. With a true
// second argument, a type or an object gives only its methods.
int ListNames(lua_State* L);

}  // namespace zmeta::lua
