#pragma once

#include <string>
#include <string_view>
#include <vector>

struct lua_State;

namespace zmeta::player {

struct Completions {
  size_t start = 0;  // In the line, of the part that they replace.
  std::vector<std::string> words;
};

// For a line that ends in a chain of names such as `CSharp.mscorlib["System.Te` or `text:App`.
// It reads the chain's values, and so runs their getters, but calls no method.
Completions Complete(lua_State* L, std::string_view line);

}  // namespace zmeta::player
