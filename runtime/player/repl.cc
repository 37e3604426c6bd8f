#include "runtime/player/repl.h"

#include <editline/readline.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <iostream>
#include <lua.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/text.h"
#include "runtime/player/completion_source.h"
#include "runtime/player/player.h"

namespace zmeta::player {
namespace {

struct Completions {
  size_t start = 0;  // In the line, of the part that they replace.
  std::vector<std::string> words;
};

// For a line that ends in a chain of names such as `CSharp.mscorlib["System.Te` or `text:App`.
// It reads the chain's values, and so runs their getters, but calls no method.
Completions Complete(lua_State* L, std::string_view line) {
  const int top = lua_gettop(L);
  zmeta_begin_call(L);
  const std::span<const uint8_t> source = CompletionSource();
  luaL_loadbuffer(L, reinterpret_cast<const char*>(source.data()), source.size(), "=completion");
  lua_pushcfunction(L, zmeta_list_names);
  lua_pushlstring(L, line.data(), line.size());
  Completions found;
  if (lua_pcall(L, 2, 2, 0) == LUA_OK) {  // A chain that fails has no completions.
    found.start = static_cast<size_t>(lua_tointeger(L, -2));
    for (lua_Integer i = 1; lua_rawgeti(L, top + 2, i) == LUA_TSTRING; ++i, lua_pop(L, 1)) {
      found.words.emplace_back(lua_tostring(L, -1));
    }
  }
  lua_settop(L, top);
  return found;
}

// The editor's hooks take no context.
lua_State* completed_state = nullptr;

// Returns the words' common start, then the words, as the editor wants them.
char** CompleteWord(const char* /*word*/, int start, int end) {
  rl_attempted_completion_over = 1;
  rl_completion_append_character = '\0';
  static std::vector<std::string> words;
  const std::string_view line(rl_line_buffer, end);
  Completions found = Complete(completed_state, line);
  if (found.start < static_cast<size_t>(start)) return nullptr;
  words = std::move(found.words);
  for (std::string& word : words) word.insert(0, line.substr(start, found.start - start));
  return rl_completion_matches("", [](const char* /*text*/, int position) {
    return static_cast<size_t>(position) < words.size() ? strdup(words[position].c_str()) : nullptr;
  });
}

class Input {
 public:
  explicit Input(lua_State* L) {
    const char* home = std::getenv("HOME");
    if (!is_terminal_) return;
    completed_state = L;
    rl_attempted_completion_function = CompleteWord;
    rl_basic_word_break_characters = " \t\"'(),;={}";
    stifle_history(kHistorySize);
    if (home != nullptr) history_file_ = std::string(home) + "/.zmeta_history";
    read_history(history_file_.c_str());
  }

  std::optional<std::string> ReadLine(const char* prompt) const {
    std::string line;
    if (!is_terminal_) return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
    const std::unique_ptr<char, decltype(&std::free)> edited(readline(prompt), std::free);
    if (edited == nullptr) return std::nullopt;
    line = edited.get();
    if (!line.empty()) add_history(line.c_str());
    write_history(history_file_.c_str());
    return line;
  }

 private:
  static constexpr int kHistorySize = 1000;

  bool is_terminal_ = isatty(STDIN_FILENO) != 0;
  std::string history_file_;
};

// As an expression if it is one, so that its value is shown. Leaves the chunk or an error.
int Load(lua_State* L, const std::string& code) {
  const std::string expression = "return " + code;
  if (luaL_loadbuffer(L, expression.data(), expression.size(), "=stdin") == LUA_OK) return LUA_OK;
  lua_pop(L, 1);
  return luaL_loadbufferx(L, code.data(), code.size(), "=stdin", "t");
}

int RunAndPrint(lua_State* L) {
  lua_getglobal(L, "print");
  lua_insert(L, 1);
  lua_call(L, 0, LUA_MULTRET);
  if (lua_gettop(L) > 1) lua_call(L, lua_gettop(L) - 1, 0);
  return 0;
}

}  // namespace

void RunRepl(zmeta_state* state) {
  lua_State* L = zmeta_lua(state);
  const Input input(L);
  std::string code;
  while (const std::optional<std::string> line = input.ReadLine(code.empty() ? "> " : ">> ")) {
    code += *line;
    code = WithoutByteOrderMark(code);
    lua_settop(L, 0);
    lua_pushcfunction(L, RunAndPrint);
    if (Load(L, code) == LUA_OK) {
      CallAndReport(L, 1, 0);
    } else if (std::string_view(lua_tostring(L, -1)).ends_with("<eof>")) {
      code += '\n';
      continue;
    } else {
      Report(lua_tostring(L, -1));
    }
    code.clear();
    if (zmeta_tick(state, nullptr) != ZMETA_OK) Report(zmeta_last_error());
  }
  if (!code.empty()) Report(lua_tostring(L, -1));
}

}  // namespace zmeta::player
